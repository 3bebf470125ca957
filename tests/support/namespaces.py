"""Machines of their own, as network namespaces around a bridge. Use these only inside a private network."""

import subprocess
import time
from pathlib import Path

from tests.support.commands import run

HUB = "10.77.0.1"


def ip(*words):
    run(["ip", *" ".join(words).split()])


def make_hub(addresses=1):
    ip("link set lo up")
    ip("link add hub type bridge")
    for number in range(1, addresses + 1):
        ip(f"addr add 10.77.0.{number}/16 dev hub")
    ip("link set hub up")


def machine(number):
    """The start of a command that runs in a new namespace, wired to the hub."""
    holder = subprocess.Popen(["unshare", "--net", "sleep", "infinity"])
    while Path(f"/proc/{holder.pid}/ns/net").readlink() == Path("/proc/self/ns/net").readlink():
        time.sleep(0.01)
    ip(f"link add wire{number} type veth peer name eth0 netns {holder.pid}")
    ip(f"link set wire{number} master hub up")
    inside = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
    run([*inside, "sh", "-c", f"ip addr add 10.77.1.{number}/16 dev eth0 && ip link set eth0 up"])
    return inside
