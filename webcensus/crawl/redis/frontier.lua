-- The shared state of one round of one crawl. ARGV is the key prefix, the worker, the operation and its JSON.
-- The rules and their numbers come from Python; this only applies them atomically, on Redis's clock.
--
--   meta     hash  counters, options, and the time before which nothing may be fetched
--   seen     set   the fingerprint of every URL that was ever queued
--   settled  set   fingerprints that some worker's raw/ shows as done
--   q:HOST   list  entries, each beginning with its fingerprint
--   z:HOST   list  entries that wait until q:HOST is empty
--   hosts    zset  hosts with entries that no worker holds, by when they are due
--   r:HOST   list  entries of resources, which come first, and are served even when the budget of pages is spent
--   r_hosts  zset  those of `hosts` that have some
--   held     hash  host -> the worker that is going through a batch of it
--   l:WORKER hash  fingerprint -> host and entry, from the lease until the landing
--   workers  zset  by when each counts as dead
--   flying   hash  host -> site and expiry, for each request that may turn out to be a page
--   pages    zset  hosts, by their pages in this round
--   claims   zset  hosts with work, by when the budgets stop keeping pages for them
--   members  zset  site and host, with a NUL between, so that a site's hosts are one range
--
-- Clocks of hosts and addresses have no prefix, so they also hold between crawls that share a Redis.

local P, me, operation, A = ARGV[1], ARGV[2], ARGV[3], cjson.decode(ARGV[4])
local R = redis.call
local time = R('TIME')
local now = time[1] + time[2] / 1e6
local FINGERPRINT, OF_A_RESOURCE = 11, '~'
local HOSTS_A_MILLISECOND = 10
local CLOCK, ADDRESS = 'webcensus:host:', 'webcensus:address:'

local function number(field) return tonumber(R('HGET', P .. 'meta', field) or 0) end
local function count(field, by) return R('HINCRBY', P .. 'meta', field, by) end
local function millis(seconds) return string.format('%d', math.ceil(math.max(seconds, 0) * 1000) + 1000) end
local function due(host) return tonumber(R('HGET', CLOCK .. host, 'due') or 0) end

local function outlive(key, seconds)
  if R('PTTL', key) < tonumber(millis(seconds)) then R('PEXPIRE', key, millis(seconds)) end
end

local function rest(host, seconds)
  R('HSET', CLOCK .. host, 'due', math.max(due(host), now + seconds))
  outlive(CLOCK .. host, seconds + 3600) -- a host with a clock has had its first turn
end

local function offer(host)
  if R('HEXISTS', P .. 'held', host) == 1 then return end
  if R('LLEN', P .. 'r:' .. host) > 0 then
    R('ZADD', P .. 'hosts', 'NX', due(host), host)
    R('ZADD', P .. 'r_hosts', 'NX', due(host), host)
  end
  if R('LLEN', P .. 'q:' .. host) > 0 or R('RPOPLPUSH', P .. 'z:' .. host, P .. 'q:' .. host) then
    local expiry = now + number('longest_claim')
    R('ZADD', P .. 'hosts', 'NX', due(host), host)
    R('ZADD', P .. 'claims', 'NX', due(host) <= expiry and expiry or 0, host)
  end
end

local function pages_of(host) return tonumber(R('ZSCORE', P .. 'pages', host) or 0) end

local function claim(host, seconds)
  local is_kept = A.is_worth_waiting_for and due(host) <= now + number('longest_claim')
  R('ZADD', P .. 'claims', 'XX', is_kept and now + seconds + number('longest_claim') or 0, host)
end

local function drop_claim_if_idle(host)
  local work = R('HEXISTS', P .. 'held', host) + R('HEXISTS', P .. 'flying', host) + R('LLEN', P .. 'q:' .. host)
  if work == 0 then R('ZREM', P .. 'claims', host) end
end

-- The most pages that a host may have and still get another, by the rule of budget.py.
local function fair_level(hosts, left)
  local levels, sum = {}, 0
  for _, host in ipairs(hosts) do
    if tonumber(R('ZSCORE', P .. 'claims', host) or 0) > now then table.insert(levels, pages_of(host)) end
  end
  table.sort(levels)
  for behind, level in ipairs(levels) do
    sum = sum + level
    local highest = math.ceil((left / A.reserve + sum) / behind) - 1
    if behind == #levels or highest < levels[behind + 1] then return highest end
  end
  return 2 ^ 53
end

-- Among many hosts the level is kept for a moment, since each of them keeps asking.
local function is_fair(name, hosts, list_hosts, left)
  local pages = pages_of(A.host)
  if A.reserve * hosts * pages < left then return true end
  local key = P .. 'level:' .. name
  local level = R('GET', key)
  if not level then
    level = fair_level(list_hosts(), left)
    if hosts >= HOSTS_A_MILLISECOND then R('SET', key, level, 'PX', math.floor(hosts / HOSTS_A_MILLISECOND)) end
  end
  return pages <= tonumber(level)
end

local function is_fair_in_run(left)
  return is_fair('', R('ZCARD', P .. 'claims'), function() return R('ZRANGE', P .. 'claims', 0, -1) end, left)
end

local function is_fair_in_site(left)
  local first, last = '[' .. A.site .. '\0', '(' .. A.site .. '\1'
  local function list_hosts()
    local hosts = R('ZRANGEBYLEX', P .. 'members', first, last)
    for i, member in ipairs(hosts) do hosts[i] = string.sub(member, #A.site + 2) end
    return hosts
  end
  return is_fair(A.site, R('ZLEXCOUNT', P .. 'members', first, last), list_hosts, left)
end

local function enqueue(host, entry, is_urgent)
  local list = string.sub(entry, 1, 1) == OF_A_RESOURCE and 'r:' or 'q:'
  R(is_urgent and 'LPUSH' or 'RPUSH', P .. list .. host, entry)
  count('queued', 1)
  offer(host)
end

local function dismiss(worker)
  for _, lease in ipairs(R('HVALS', P .. 'l:' .. worker)) do
    local host, entry = string.match(lease, '^(%S+) (.*)$')
    enqueue(host, entry, true)
  end
  local held = R('HGETALL', P .. 'held')
  for i = 1, #held, 2 do
    if held[i + 1] == worker then
      R('HDEL', P .. 'held', held[i])
      offer(held[i])
    end
  end
  R('DEL', P .. 'l:' .. worker)
  R('HDEL', P .. 'states', worker)
  R('ZREM', P .. 'workers', worker)
end

local function dismiss_the_dead()
  for _, worker in ipairs(R('ZRANGEBYSCORE', P .. 'workers', 0, now)) do dismiss(worker) end
end

local function for_all_keys(command, ...)
  for _, host in ipairs(R('ZRANGE', P .. 'hosts', 0, -1)) do
    for _, list in ipairs({ 'q:', 'z:', 'r:' }) do R(command, P .. list .. host, ...) end
  end
  for _, name in ipairs({
    'meta', 'seen', 'settled', 'hosts', 'sites', 'seeds', 'cuts', 'flying', 'robots', 'pages', 'claims', 'members',
    'r_hosts',
  }) do
    R(command, P .. name, ...)
  end
end

local function count_flying(site)
  local all, of_site, flying = 0, 0, R('HGETALL', P .. 'flying')
  for i = 1, #flying, 2 do
    local other, expiry = string.match(flying[i + 1], '^(%S+) (.*)$')
    if tonumber(expiry) < now then
      R('HDEL', P .. 'flying', flying[i])
    else
      all, of_site = all + 1, of_site + (other == site and 1 or 0)
    end
  end
  return all, of_site
end

local function is_spent()
  return number('max_pages') > 0 and number('pages') >= number('max_pages')
end

local function open_hosts() return P .. (is_spent() and 'r_hosts' or 'hosts') end

local function note_state(is_busy)
  R('HSET', P .. 'states', me, cjson.encode({ is_busy = is_busy, pages = number('pages:' .. me) }))
end

local operations = {}

-- The first to start finds no state that it could trust: raw/ is the truth, and the folder may be a new one.
function operations.join()
  dismiss(me)
  dismiss_the_dead()
  local others = R('ZCARD', P .. 'workers')
  for_all_keys((others == 0 and not A.is_returning) and 'UNLINK' or 'PERSIST')
  R('HSETNX', P .. 'meta', 'rules', A.rules)
  local rules = R('HGET', P .. 'meta', 'rules')
  local is_other_budget = others > 0 and not A.is_returning and A.max_pages > 0 and A.max_pages ~= number('max_pages')
  if rules ~= A.rules or is_other_budget then return { refusal = rules, max_pages = number('max_pages') } end
  if A.is_returning and R('HGET', P .. 'meta', 'server') ~= A.server then -- the clocks were lost
    R('HSET', P .. 'meta', 'not_before', now + A.longest_turn)
  end
  R('HSET', P .. 'meta', 'server', A.server, 'longest_claim', A.longest_claim)
  if A.max_pages > 0 then R('HSET', P .. 'meta', 'max_pages', A.max_pages) end
  count('pages', A.pages - number('pages:' .. me))
  R('HSET', P .. 'meta', 'pages:' .. me, A.pages)
  R('ZADD', P .. 'workers', now + A.lifetime, me)
  note_state(true)
  return {}
end

function operations.beat()
  R('ZADD', P .. 'workers', 'XX', now + A.lifetime, me)
end

function operations.leave()
  dismiss(me)
  count('failing', A.failing)
  if R('ZCARD', P .. 'workers') == 0 then for_all_keys('EXPIRE', A.kept_for) end
end

function operations.recall()
  for _, fingerprint in ipairs(A.settled) do
    R('SADD', P .. 'seen', fingerprint)
    R('SADD', P .. 'settled', fingerprint)
  end
  for host, seconds in pairs(A.rests) do rest(host, seconds) end
  for host, pages in pairs(A.hosts) do R('ZADD', P .. 'pages', 'GT', pages, host) end
  for site, pages in pairs(A.sites) do
    R('HSET', P .. 'sites', site, math.max(pages, tonumber(R('HGET', P .. 'sites', site) or 0)))
  end
end

function operations.forget()
  R('SREM', P .. 'seen', A.fingerprint)
end

function operations.claim()
  return { is_new = R('SADD', P .. 'seen', A.name) == 1 }
end

function operations.add_seeds()
  for _, seed in ipairs(A.seeds) do R('ZADD', P .. 'seeds', 'NX', R('ZCARD', P .. 'seeds'), seed) end
end

function operations.add_cut()
  R('ZADD', P .. 'cuts', 'NX', R('ZCARD', P .. 'cuts'), A.cut)
end

-- Answers how many of the entries were new. One that is `kept` is leased to this worker at once.
function operations.push()
  local new = 0
  for _, each in ipairs(A.entries) do
    local host, entry, way = each[1], each[2], each[3]
    local fingerprint = string.sub(entry, 1, FINGERPRINT)
    if R('SADD', P .. 'seen', fingerprint) == 1 or way == 'again' then
      new = new + 1
      R('ZADD', P .. 'members', 0, each[4] .. '\0' .. host)
      if way == 'kept' or way == 'again' then
        R('HSET', P .. 'l:' .. me, fingerprint, host .. ' ' .. entry)
      elseif way == 'late' then
        R('LPUSH', P .. 'z:' .. host, entry)
        count('queued', 1)
        offer(host)
      else
        enqueue(host, entry, way == 'urgent')
      end
    end
  end
  return new
end

function operations.acknowledge()
  for _, fingerprint in ipairs(A.fingerprints) do R('HDEL', P .. 'l:' .. me, fingerprint) end
end

-- Gives back the hosts whose batches are done, and leases batches of hosts that are due, up to a fair share,
-- and of those that the worker has `kept`.
function operations.lease()
  for _, host in ipairs(A.returned) do
    R('HDEL', P .. 'held', host)
    if due(host) == 0 then rest(host, 0) end -- a dead host's first turn sends nothing, and so sets no clock
    offer(host)
    drop_claim_if_idle(host)
  end
  local active = R('HLEN', P .. 'held') + R('ZCARD', P .. 'hosts')
  local room = math.min(A.most_hosts, math.ceil(active / R('ZCARD', P .. 'workers'))) - A.holding
  local batches, hosts = {}, A.kept
  for _, host in ipairs(R('ZRANGEBYSCORE', open_hosts(), '-inf', now + A.ahead, 'LIMIT', 0, math.max(room, 0))) do
    table.insert(hosts, host)
  end
  for _, host in ipairs(hosts) do
    local entries, batch = {}, due(host) == 0 and 1 or A.batch
    local popped = R('LPOP', P .. 'r:' .. host, batch) or not is_spent() and R('LPOP', P .. 'q:' .. host, batch)
    for _, entry in ipairs(popped or {}) do
      local fingerprint = string.sub(entry, 1, FINGERPRINT)
      count('queued', -1)
      if R('SISMEMBER', P .. 'settled', fingerprint) == 0 then
        R('HSET', P .. 'l:' .. me, fingerprint, host .. ' ' .. entry)
        table.insert(entries, entry)
      end
    end
    R('ZREM', P .. 'hosts', host)
    R('ZREM', P .. 'r_hosts', host)
    R('HSET', P .. 'held', host, me)
    batches[host] = entries
  end
  if next(batches) then note_state(true) end
  return { batches = batches }
end

-- Leave to send one request. Until it is ended, or cannot still be under way, nobody else gets this host.
function operations.begin()
  claim(A.host, A.longest_turn)
  if A.robots_url then
    local answer = R('HGET', P .. 'robots', A.robots_url)
    if answer and cjson.decode(answer).expires_at > now then return { robots = answer, now = now } end
  elseif is_spent() and not A.is_resource then
    return { is_spent = true }
  elseif not (A.is_guess or A.is_resource) then
    local site_pages = tonumber(R('HGET', P .. 'sites', A.site) or 0)
    if site_pages >= A.per_site then return { is_site_spent = true } end
    local left = number('max_pages') > 0 and number('max_pages') - number('pages') or math.huge
    if math.min(left, A.per_site - site_pages) <= R('HLEN', P .. 'flying') then
      local all, of_site = count_flying(A.site)
      if all >= left or of_site >= A.per_site - site_pages then return { is_busy = true } end
    end
    if not (is_fair_in_site(A.per_site - site_pages) and is_fair_in_run(left)) then return { is_busy = true } end
  end
  local wait = math.max(due(A.host), number('not_before')) - now
  if wait > 0 then return { wait = wait } end
  if tonumber(R('HGET', CLOCK .. A.host, 'busy_until') or 0) > now then return { is_busy = true } end
  local expiry = now + A.longest_turn
  if A.address then
    local tokens, open = ADDRESS .. A.address, ADDRESS .. A.address .. ':open'
    R('ZREMRANGEBYSCORE', tokens, 0, now)
    R('ZREMRANGEBYSCORE', open, 0, now)
    if R('ZCARD', open) >= A.at_once or R('ZCARD', tokens) >= A.a_delay then return { is_busy = true } end
    for _, key in ipairs({ tokens, open }) do
      R('ZADD', key, expiry, A.turn)
      outlive(key, A.longest_turn)
    end
  end
  R('HSET', CLOCK .. A.host, 'busy_until', expiry, 'turn', A.turn)
  outlive(CLOCK .. A.host, A.longest_turn)
  if not (A.robots_url or A.is_resource) then R('HSET', P .. 'flying', A.host, A.site .. ' ' .. expiry) end
  R('ZADD', P .. 'claims', 'NX', expiry, A.host) -- a redirect may have led here, past the queue
  return { may_go = true }
end

function operations.finish()
  if R('HGET', CLOCK .. A.host, 'turn') == A.turn then
    R('HDEL', CLOCK .. A.host, 'busy_until', 'turn')
    R('HDEL', P .. 'flying', A.host)
  end
  if A.rest then rest(A.host, A.rest) end
  if A.address then
    R('ZREM', ADDRESS .. A.address .. ':open', A.turn)
    R('ZADD', ADDRESS .. A.address, now + (A.rest and A.delay or 0), A.turn)
    outlive(ADDRESS .. A.address, A.delay)
  end
  if A.is_page then
    count('pages', 1)
    count('pages:' .. me, 1)
    R('HINCRBY', P .. 'sites', A.site, 1)
    R('ZINCRBY', P .. 'pages', 1, A.host)
  end
  claim(A.host, 0)
  drop_claim_if_idle(A.host)
  if A.robots then
    A.robots.expires_at = now + A.robots.kept_for
    R('HSET', P .. 'robots', A.robots.url, cjson.encode(A.robots))
  end
  return operations.push()
end

function operations.look()
  dismiss_the_dead()
  note_state(A.is_busy)
  local workers, leased, states = {}, 0, R('HGETALL', P .. 'states')
  for i = 1, #states, 2 do
    workers[states[i]] = cjson.decode(states[i + 1])
    leased = leased + R('HLEN', P .. 'l:' .. states[i])
  end
  local largest = R('ZREVRANGE', P .. 'pages', 0, A.largest - 1)
  for i, host in ipairs(largest) do largest[i] = { host, pages_of(host) } end
  local first = R('ZRANGE', open_hosts(), 0, 0, 'WITHSCORES')[2]
  return {
    workers = workers,
    queued = number('queued'),
    leased = leased,
    pages = number('pages'),
    largest_hosts = largest,
    failing = number('failing'),
    is_spent = is_spent(),
    next_due_in = first and tonumber(first) - now,
    seeds = R('ZRANGE', P .. 'seeds', A.known_seeds, -1),
    cuts = R('ZRANGE', P .. 'cuts', A.known_cuts, -1),
  }
end

if operation ~= 'join' and not R('ZSCORE', P .. 'workers', me) then return false end
return cjson.encode(operations[operation]() or true)
