"""Two web processes and two workers on one PostgreSQL, behind deploy/nginx.conf: `python -m benchmarks.hosting`.

It needs nginx, openssl and the PostgreSQL server.
"""

import ssl
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import httpx

from benchmarks.players import ApiTable
from benchmarks.postgres import running_postgres
from benchmarks.sites import ROOT, eventually, free_port, require, temporary_site, visitor

MOVES = 20
GAMES = ("azul", "carcassonne", "catan", "pandemic", "risk", "uno")
MAIN_CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    {site}
}}
"""


@contextmanager
def nginx(folder: Path, port: int, upstreams: list[int]) -> Iterator[ssl.SSLContext]:
    """The example as it is, but for its ports and certificate. Gives a context that trusts that certificate."""
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*certify.split(), "-keyout", "privkey.pem", "-out", "fullchain.pem"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    site = (ROOT / "deploy/nginx.conf").read_text()
    for example, here in {
        "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{each};" for each in upstreams),
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/letsencrypt/live/games.example.org": str(folder),
    }.items():
        require(example in site, f"deploy/nginx.conf no longer holds {example!r}.")
        site = site.replace(example, here)
    (folder / "nginx.conf").write_text(MAIN_CONFIG.format(site=site))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def home_page(client: httpx.Client) -> httpx.Response | None:
    with suppress(httpx.ConnectError):
        return client.get("/en/games/deuce/").raise_for_status()
    return None


def check_security(client: httpx.Client) -> str:
    page = eventually(lambda: home_page(client))
    require("max-age" in page.headers.get("strict-transport-security", ""), "HSTS is missing.")
    require("Secure" in page.headers["set-cookie"], "The cookie may travel over plain http.")
    require(f'href="{client.base_url}/en/games/deuce/"' in page.text, "Links do not use the public address.")
    return "Pages come over https, with HSTS, secure cookies and the public address."


def check_streams(client: httpx.Client) -> str:
    """nginx sends the moves to each process in turn, and the stream stays on one."""
    table, rng = ApiTable.open(client, "backgammon"), Random(1)
    with table.watch(client) as versions:
        for _ in range(MOVES):
            require(table.move(client, rng)["version"] in versions, "The stream missed a move.")
    return f"A stream on one process followed {MOVES} moves made through both."


def check_jobs(client: httpx.Client) -> str:
    questions = []
    for number, game in enumerate(GAMES):
        book = {"files": ("rules.txt", f"Harbour rules\n\nA zeppelin costs {number + 11} coins when it is built.")}
        asked = client.post(f"/en/games/{game}/ask/", data={"question": "What does a zeppelin cost?"}, files=book)
        require(asked.status_code == 302, f"An upload got {asked.status_code}.")
        questions.append(asked.headers["location"])
    eventually(lambda: all("when it is built" in client.get(each).text for each in questions))
    return f"Two workers read {len(GAMES)} uploads, and each got its answer."


def main() -> None:
    port, second = free_port(), free_port()
    url = f"https://127.0.0.1:{port}"
    variables = {"MEEPLERULES_URL": url, "MEEPLERULES_TRUSTED_PROXIES": "127.0.0.1"}
    with running_postgres() as postgres, temporary_site(DATABASE_URL=postgres.url, **variables) as site:
        site.run("check", "--deploy", "--fail-level=WARNING")
        for each in (site.port, second):
            site.start("worker")
            site.serve("--web-only", port=each)
        with nginx(site.home.parent, port, [site.port, second]) as trust, visitor(url, trust) as client:
            for check in (check_security, check_streams, check_jobs):
                print(check(client))
        require("Traceback" not in (log := site.log.read_text()), log)


if __name__ == "__main__":
    main()
