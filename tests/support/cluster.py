"""A real Dask scheduler, its workers and a real S3 server. They end with the private network that they run in."""

import os
import socket
import subprocess
import sys

from distributed import Client
from pyarrow.fs import S3FileSystem, copy_files

from tests.support.commands import until
from tests.support.namespaces import HUB, machine

SCHEDULER = f"tcp://{HUB}:8786"
KEY, SECRET = "census", "open-sesame"


def _start(command, **variables):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(list(map(str, command)), env=os.environ | variables, **quiet)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HUB, port)) == 0


def serve_bucket(name, files, storage):
    """Processes that start afterwards find it through the usual variables."""
    login = {"MINIO_ROOT_USER": KEY, "MINIO_ROOT_PASSWORD": SECRET, "MINIO_UPDATE": "off", "MINIO_BROWSER": "off"}
    _start(["minio", "server", "--address", f"{HUB}:9000", "--certs-dir", storage / "certs", storage / "data"], **login)
    os.environ |= {"AWS_ENDPOINT_URL": f"http://{HUB}:9000", "AWS_EC2_METADATA_DISABLED": "true"}
    os.environ |= {"AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET}
    until(lambda: _is_listening(9000))
    store = S3FileSystem(endpoint_override=f"http://{HUB}:9000", allow_bucket_creation=True)
    until(lambda: _has_made(store, name))
    copy_files(str(files), f"{name}/{files.name}", destination_filesystem=store)


def _has_made(store, bucket):
    try:
        store.create_dir(bucket)
    except OSError:  # it listens before it is ready
        return False
    return True


def start_scheduler():
    scheduler = _start([sys.executable, "-m", "distributed.cli.dask_scheduler", "--host", HUB, "--no-dashboard"])
    until(lambda: _is_listening(8786))
    return scheduler


def start_worker(number, *before):
    """With one thread, in a namespace of its own. Returns once the scheduler has `number` workers."""
    command = [sys.executable, "-m", "distributed.cli.dask_worker", SCHEDULER, "--nthreads", 1, "--no-nanny"]
    worker = _start([*machine(number), *before, *command, "--no-dashboard", "--host", f"10.77.1.{number}"])
    with Client(SCHEDULER) as client:
        client.wait_for_workers(number, timeout=120)
    return worker
