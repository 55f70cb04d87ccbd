"""Streams one reply from the operator's OpenAI-compatible endpoint."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from urllib.parse import urlsplit

import httpx
import msgspec
from django.conf import settings

STALL_SECONDS = 25.0
TOTAL_SECONDS = 60.0
MAX_TOKENS = 350
MAX_REPLY_BYTES = 1_000_000


class ChatFailed(Exception):
    """The endpoint is away, slow or incoherent. The message says which, for the log."""


class _Text(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    delta: _Text | None = None
    message: _Text | None = None
    finish_reason: str | None = None


class _Reply(msgspec.Struct):
    choices: list[_Choice]


async def stream_reply(messages: list[dict[str, str]]) -> AsyncGenerator[str]:
    """Raises `ChatFailed` unless the reply comes to its own end: one that is cut short may lack an exception."""
    finished = False
    try:
        async with aclosing(_events(messages)) as events:
            async for event in events:
                if event == b"[DONE]":
                    return
                for choice in msgspec.json.decode(event, type=_Reply).choices[:1]:
                    if choice.finish_reason in ("length", "content_filter"):
                        raise ChatFailed(f"the reply was stopped: {choice.finish_reason}")
                    finished = finished or bool(choice.finish_reason or choice.message)
                    yield (choice.delta or choice.message or _Text()).content or ""
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError, msgspec.DecodeError) as error:
        raise ChatFailed(f"{type(error).__name__} {error}".splitlines()[0]) from error
    if not finished:
        raise ChatFailed("the reply broke off")


async def _events(messages: list[dict[str, str]]) -> AsyncGenerator[bytes]:
    """The data of each server-sent event, or the whole body from a server that does not stream."""
    deadline = asyncio.get_running_loop().time() + TOTAL_SECONDS
    is_local = urlsplit(settings.LLM_URL).hostname in ("localhost", "127.0.0.1", "::1")
    async with httpx.AsyncClient(timeout=STALL_SECONDS, trust_env=not is_local) as client:
        async with asyncio.timeout_at(deadline):
            response = await client.send(_request(client, messages), stream=True)
        chunks, held, size = response.raise_for_status().aiter_bytes(), b"", 0
        is_stream = "json" not in response.headers.get("Content-Type", "")
        while True:
            async with asyncio.timeout_at(deadline):
                chunk = await anext(chunks, None)
            if chunk is None:
                break
            held, size = held + chunk, size + len(chunk)
            if size > MAX_REPLY_BYTES:
                raise ChatFailed("the reply is endless")
            if is_stream:
                *lines, held = held.split(b"\n")
                for line in lines:
                    if line.startswith(b"data:"):
                        yield line.removeprefix(b"data:").strip()
    if held.strip():
        yield held.removeprefix(b"data:").strip()


def _request(client: httpx.AsyncClient, messages: list[dict[str, str]]) -> httpx.Request:
    body = {"messages": messages, "stream": True, "temperature": 0, "max_tokens": MAX_TOKENS}
    if settings.LLM_MODEL:
        body["model"] = settings.LLM_MODEL
    headers = {"Authorization": f"Bearer {settings.LLM_KEY}"} if settings.LLM_KEY else {}
    return client.build_request("POST", f"{settings.LLM_URL}/chat/completions", json=body, headers=headers)
