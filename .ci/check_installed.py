"""Serves the installed package from an empty folder, and loads what a wheel could have left out."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx


def wait_for(client: httpx.Client, server: subprocess.Popen[bytes]) -> None:
    for _ in range(600):
        assert server.poll() is None, "the server stopped"
        try:
            client.get("/healthz").raise_for_status()
        except httpx.TransportError:
            time.sleep(0.2)
        else:
            return
    raise TimeoutError("the server did not start")


def check(client: httpx.Client) -> None:
    page = client.get("/it/games/deuce/").raise_for_status().text
    assert "Giochi simili" in page, "the Italian texts or the starter catalog are missing"
    sheets = re.findall(r'href="(/static/[^"]+\.css)"', page)
    assert sheets, "the page names no stylesheet"
    for sheet in sheets:
        assert client.get(sheet).raise_for_status().headers["content-type"].startswith("text/css")
    assert "Arcobaleno" in client.get("/it/games/deuce/rules/").raise_for_status().text
    answer = client.post("/api/v1/games/deuce/ask/", json={"question": "How many cards are dealt?"})
    assert answer.raise_for_status().json()["citations"], "the house rulebooks are not indexed"
    table = client.post("/api/v1/tables/", json={"game": "scopa", "seats": ["human", "bot:normal"]})
    client.get(f"/it/tables/{table.raise_for_status().json()['id']}/").raise_for_status()
    client.get("/admin/login/").raise_for_status()


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with tempfile.TemporaryDirectory() as home, httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:
        command = [Path(sys.executable).with_name("meeplerules"), "serve", f"--port={port}"]
        variables = {"MEEPLERULES_HOME": home, "MEEPLERULES_MODELS": "off"}
        server = subprocess.Popen(command, cwd=home, env=os.environ | variables, stdout=subprocess.DEVNULL)
        try:
            wait_for(client, server)
            check(client)
        finally:
            server.terminate()
            server.wait()
    print("The installed package serves pages, stylesheets, rulebooks and tables.")


if __name__ == "__main__":
    main()
