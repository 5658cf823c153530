"""The HTTP API's overhead, and a minute of load from 32 clients on this machine's loopback."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import psutil

import whichsense as ws
from benchmarks import data
from benchmarks.interfaces import SENTENCE
from benchmarks.processes import serving
from benchmarks.report import seconds, table

CLIENTS, SECONDS = 32, 60


def main():
    wsd, book = ws.disambiguator(), data.BOOK.read_text(encoding="utf-8")
    texts = [text for text in book.split(".") if 20 < len(text) < 200][:500]
    expected = {text: [word.to_dict() for word in wsd(text)] for text in texts}
    with serving() as (address, pid):

        def client():
            connection = HTTPConnection(address.removeprefix("http://"))

            def tag(text):
                connection.request(
                    "POST",
                    "/api/tag",
                    json.dumps({"text": text}).encode(),
                    {"Content-Type": "application/json"},
                )
                return json.load(connection.getresponse()).get("words")

            return tag

        def median(tag):
            return 1e3 * statistics.median(seconds(lambda: tag(SENTENCE)) for _ in range(200))

        def load(number):
            tag, results = client(), []
            while time.monotonic() < deadline:
                text = texts[(number * 17 + len(results)) % len(texts)]
                results.append(tag(text) == expected[text])
            return results

        direct, idle = median(wsd), median(client())
        with ThreadPoolExecutor(CLIENTS) as pool:
            long = pool.submit(client(), book[:100_000])
            beside_long = median(client())
            long.result()
            deadline = time.monotonic() + SECONDS
            loads, memory = pool.map(load, range(CLIENTS)), []
            for pause in (SECONDS / 4, SECONDS * 3 / 4):
                time.sleep(pause)
                memory.append(psutil.Process(pid).memory_info().rss / 1e6)
            results = [result for some in loads for result in some]
    rows = [
        ("One sentence, direct, ms", direct),
        ("One sentence, by HTTP, ms", idle),
        ("The same beside a request of 100,000 characters, ms", beside_long),
        (f"Requests from {CLIENTS} clients in {SECONDS} s", f"{len(results):,}"),
        ("Wrong answers or errors among them", results.count(False)),
        ("The server's memory after 15 s and 60 s, MB", f"{memory[0]:.0f}, {memory[1]:.0f}"),
    ]
    table("The server", ("What", "Figure"), rows)
