"""The standard proxy variables."""

from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from webcensus.errors import Refused
from webcensus.web.urls import absolute_url, host_of, port_of, scheme_of


class Proxies:
    def __init__(self, *, is_off: bool = False) -> None:
        self._variables: dict[str, str] = {} if is_off else getproxies_environment()

    def check(self) -> None:
        for scheme in ("http", "https"):
            proxy = self._proxy(scheme)
            if proxy and not (absolute_url(proxy) or "").startswith(("http://", "https://")):
                raise Refused(f"The proxy that {scheme}_proxy or all_proxy names is not an HTTP proxy.")

    def for_url(self, url: str) -> str | None:
        proxy = self._proxy(scheme_of(url))
        is_direct = not proxy or proxy_bypass_environment(f"{host_of(url)}:{port_of(url)}", self._variables)
        return None if is_direct else proxy

    def _proxy(self, scheme: str) -> str | None:
        proxy = self._variables.get(scheme) or self._variables.get("all")
        return proxy if proxy is None or "://" in proxy else f"http://{proxy}"
