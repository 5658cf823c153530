import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import httpx
import pytest

import whichsense as ws
from tests.conftest import refusal, run
from whichsense.web.service import Service

BANK = "She sat on the bank of the river."


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


def test_it_listens_on_loopback_and_refuses_foreign_hosts(server, client):
    assert server.startswith("http://127.0.0.1:")
    for host, status in (
        ("localhost:1", 200),
        ("[::1]", 200),
        ("a.example", 400),
        ("127.0.0.1.a.example", 400),
        ("[", 400),
    ):
        assert client.get("/api/health", headers={"Host": host}).status_code == status


def test_a_port_in_use_is_a_clear_error(server):
    assert "another --port" in refusal("serve", "--port", server.rpartition(":")[2], status=2)


def test_the_fields_are_the_command_lines(client):
    def command(*arguments):
        return json.loads(run(*arguments).stdout)

    def post(path, **body):
        return client.post(path, json=body).json()

    words = command("tag", BANK, "--format", "jsonl")["words"]
    assert post("/api/tag", text=BANK)["words"] == words
    assert post("/api/tag", texts=["", BANK])["results"] == [
        {"id": 0, "words": []},
        {"id": 1, "words": words},
    ]
    assert client.get("/api/lookup?word=geese").json() == command("lookup", "geese", "--json")
    expected = command(
        "similarity", "dog", "cat", "--measure", "lin", "--ic", "bnc", "--explain", "--json"
    )
    assert (
        post("/api/similarity", a="dog", b="cat", measure="lin", ic="bnc", explain=True) == expected
    )
    expected = command("choose", BANK, "bank", "a shore", "a lender", "--json")
    assert (
        post("/api/choose", text=BANK, word=[15, 19], definitions=["a shore", "a lender"])
        == expected
    )
    pairs = post("/api/similarity", pairs=[["dog", "cat"], ["dog", "frok"]], measure="path")[
        "pairs"
    ]
    assert [pair["score"] for pair in pairs] == [0.2, None]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("tag", {"text": "x" * 1_100_000}, 413),
        ("tag", {"texts": ["x" * 60_000] * 2}, 422),
        ("tag", {"texts": [""] * 1001}, 422),
        ("tag", {"text": "x " * 2000, "explain": True}, 422),
        ("tag", {"text": "x", "method": "window", "window": 52}, 422),
        ("tag", {"text": "x", "window": 3}, 422),
        ("tag", {"text": "\ud800"}, 422),
        ("tag", {}, 422),
        ("tag", {"text": "x", "model": "folder"}, 422),
        ("tag", {"text": "x", "lexicon": "folder"}, 422),
        ("similarity", {"a": "dog", "b": "cat", "measure": "lin", "ic": "README.md"}, 422),
        ("similarity", {"pairs": [["a", "b"]] * 1001}, 422),
        ("similarity", {"a": "dog", "b": "frok"}, 404),
        ("choose", {"text": "x", "word": "y", "definitions": ["z"]}, 422),
    ],
)
def test_limits_and_refusals(client, path, body, status):
    response = client.post(
        f"/api/{path}", content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert response.status_code == status
    assert 0 < len(response.json()["detail"]) < 600


def test_a_body_of_unstated_length_is_bounded_too(client):
    chunks = (b" " * 100_000 for _ in range(12))
    assert (
        client.post(
            "/api/tag", content=chunks, headers={"Content-Type": "application/json"}
        ).status_code
        == 413
    )


def test_many_clients_get_right_answers(client):
    texts = [f"A crane lifted {n} beams by the river bank." for n in range(128)]
    with ThreadPoolExecutor(32) as pool:
        answers = list(
            pool.map(
                lambda text: client.post("/api/tag", json={"text": text}).json()["words"], texts
            )
        )
    assert answers == [[word.to_dict() for word in ws.disambiguate(text)] for text in texts]


def test_long_jobs_do_not_hold_up_a_short_one(wordnet):
    async def scenario():
        service, release = Service(wordnet, None), threading.Event()
        async with anyio.create_task_group() as group:
            for _ in range(100):
                group.start_soon(service.run, lambda: release.wait(60), 10**6)
            await anyio.sleep(0.05)
            try:
                with anyio.fail_after(30):
                    return await service.run(lambda: "answered")
            finally:
                release.set()

    assert anyio.run(scenario) == "answered"


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/?window=x", 422),
        ("/?method=x", 422),
        ("/?text=" + "x" * 3001, 422),
        ("/pair?a=frok", 404),
        ("/matrix?words=", 200),
        ("/browse?pos=x", 422),
    ],
    ids=range(6),
)
def test_a_view_shows_its_errors(client, address, status):
    response = client.get(address)
    assert (response.status_code, 'role="alert"' in response.text) == (status, status != 200)


def test_the_api_keeps_to_its_openapi_document(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = [
        "--checks",
        checks,
        "--seed",
        "1",
        "--max-examples",
        "25",
        "--phases",
        "examples,coverage,fuzzing",
    ]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server}/openapi.json", *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert done.returncode == 0, done.stdout
    assert "Tested: 5" in done.stdout
