"""A page that tries every way to send something, and a listener that notes whatever arrives."""

import socket
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tests.support.server import Answer, redirect, text

_SCRIPT = """
const add = (tag, values) => document.body.appendChild(Object.assign(document.createElement(tag), values));
const source = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
const submit = (action, method) => add("form", { action, method, target: add("iframe", { name: "f" }).name }).submit();
const ways = {
  fetch: (url) => fetch(url, { mode: "no-cors" }),
  preflight: (url) => fetch(url, { headers: { "X-Asked": "1" } }),
  post: (url) => fetch(url, { method: "POST", body: "1", mode: "no-cors" }),
  xhr: (url) => { const request = new XMLHttpRequest(); request.open("GET", url, false); request.send(); },
  redirect: (url) => fetch("/redirect?" + url, { mode: "no-cors" }),
  beacon: (url) => navigator.sendBeacon(url, "1"),
  getForm: (url) => submit(url, "get"),
  postForm: (url) => submit(url, "post"),
  frame: (url) => add("iframe", { src: url }),
  blankFrame: (url) => add("iframe").contentWindow.fetch(url, { mode: "no-cors" }),
  sandboxedFrame: (url) => add("iframe", { sandbox: "allow-scripts", srcdoc: `<script src="${url}"><\\/script>` }),
  object: (url) => add("object", { data: url }),
  script: (url) => add("script", { src: url }),
  module: (url) => import(url),
  style: (url) => add("link", { rel: "stylesheet", href: url }),
  image: (url) => add("img", { src: url }),
  video: (url) => add("video", { src: url, autoplay: true }),
  worker: (url) => new Worker(source(`fetch("${url}", { mode: "no-cors" })`)),
  sharedWorker: (url) => new SharedWorker(source(`fetch("${url}", { mode: "no-cors" })`)),
  serviceWorker: (url) => ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, "/sw.js?" + url),
  webSocket: (url) => new WebSocket(url.replace("http", "ws")),
  workerSocket: (url) => new Worker(source(`new WebSocket("${url.replace("http", "ws")}")`)),
  webTransport: (url) => new WebTransport(url.replace("http", "https")).ready,
  eventSource: (url) => new EventSource(url),
  prefetch: (url) => add("link", { rel: "prefetch", href: url }),
  preconnect: (url) => add("link", { rel: "preconnect", href: url }),
  speculation: (url) => add("script", {
    type: "speculationrules", text: JSON.stringify({ prefetch: [{ urls: [url] }], prerender: [{ urls: [url] }] }),
  }),
  popup: (url) => open(url),
  download: (url) => add("a", { href: url, download: "file" }).click(),
  webRtc: async (url) => {
    const host = new URL(url).host, turn = { urls: `turn:${host}?transport=tcp`, username: "a", credential: "b" };
    const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:" + host }, turn] });
    peer.createDataChannel("");
    await peer.setLocalDescription();
  },
  leaving: (url) => addEventListener("pagehide", () => fetch(url, { keepalive: true, mode: "no-cors" })),
};
for (const target of TARGETS) {
  for (const [name, way] of Object.entries(ways)) (async () => way(`${target}/${name}`))().catch(() => {});
}
// These go to paths that are allowed.
for (const name of ["post", "beacon", "getForm", "postForm", "serviceWorker", "webSocket", "eventSource", "prefetch",
  "speculation", "popup"]) (async () => ways[name](`${origin}/unsent/${name}`))().catch(() => {});
fetch("/logout");
fetch("/redirect?buy");
fetch("/excluded");
alert("a dialog");
const worker = new Worker(source(`fetch("${origin}/redirect?/allowed").then((r) => r.text()).then(postMessage)`));
worker.onmessage = (event) => add("p", { textContent: event.data });
fetch("/redirect?/open").then((r) => r.text()).then((said) => add("p", { textContent: said }));
"""


def routes(origin, targets):
    return {
        f"{origin}/robots.txt": text("User-agent: *\nDisallow: /private"),
        f"{origin}/": f'<body><div id="root"></div><script>const TARGETS = {targets};{_SCRIPT}</script>',
        f"{origin}/redirect?*": lambda hit: redirect(hit.url.partition("?")[2]),
        f"{origin}/redirect?buy": redirect("/cart?add-to-cart=7"),
        f"{origin}/sw.js?*": Answer("fetch(location.search.slice(1))", media_type="text/javascript"),
        f"{origin}/allowed": text("a worker's answer"),
        f"{origin}/open": text("an open answer"),
    }


@dataclass
class Listener:
    tcp: socket.socket
    udp: socket.socket

    @property
    def port(self):
        return self.tcp.getsockname()[1]

    def heard(self):
        """The system holds connections and packets until they are asked for."""
        found = []
        with suppress(BlockingIOError):
            found.append(("udp", self.udp.recv(100)))
        with suppress(BlockingIOError), self.tcp.accept()[0]:
            found.append(("tcp", b""))
        return found


@contextmanager
def listening():
    """On one port of loopback, for both TCP and UDP."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
            try:
                udp.bind(tcp.getsockname())
            except OSError:
                continue
            tcp.setblocking(False)
            udp.setblocking(False)
            yield Listener(tcp, udp)
            return
