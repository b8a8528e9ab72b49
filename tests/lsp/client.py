"""An editor for the tests, which drives `$MIGOI lsp`. In a text, `¦` marks the cursor."""
import json
import os
import queue
import re
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60
MARKDOWN = ["markdown", "plaintext"]
CAPABLE = {
    "workspace": {"workspaceEdit": {"documentChanges": True}, "didChangeWatchedFiles": {"dynamicRegistration": True}},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "hover": {"contentFormat": MARKDOWN},
        "completion": {"completionItem": {"documentationFormat": MARKDOWN},
                       "completionItemKind": {"valueSet": list(range(1, 26))}},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": list(range(1, 27))}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "rename": {"prepareSupport": True},
    },
}
LINE_BREAK = re.compile("\r\n|\r|\n")


def position_of(text, index):
    lines = LINE_BREAK.split(text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le", "surrogatepass")) // 2}


def index_of(text, position):
    start = ([0] + [found.end() for found in LINE_BREAK.finditer(text)])[position["line"]]
    return start + len(text[start:].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le"))


def part_of(text, span):
    return text[index_of(text, span["start"]):index_of(text, span["end"])]


def edited(text, edits):
    spans = [(index_of(text, e["range"]["start"]), index_of(text, e["range"]["end"]), e["newText"]) for e in edits]
    limit = len(text)
    for start, end, new in sorted(spans, reverse=True):
        assert start <= end <= limit, "edits overlap"
        text, limit = text[:start] + new + text[end:], start
    return text


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.process = subprocess.Popen([os.environ["MIGOI"], "lsp", "--stdio"], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE,
                                        env={**os.environ, "XDG_CACHE_HOME": f"{folder}/.cache"})
        self.inbox = queue.Queue()
        self.heard = []
        self.published = {}
        self.texts = {}
        self.versions = {}
        self.last_id = 0
        self.reader = threading.Thread(target=self.read_all, daemon=True)
        self.reader.start()

    def read_all(self):
        while header := self.process.stdout.readline():
            length = re.fullmatch(rb"Content-Length: (\d+)\r\n", header)
            if not length or self.process.stdout.readline() != b"\r\n":
                break
            self.inbox.put(json.loads(self.process.stdout.read(int(length[1])).decode()))
        self.inbox.put(None)

    def stop(self):
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.reader.join()
        self.process.stdout.close()
        return status

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            message = self.inbox.get(timeout=PATIENCE)
            assert message is not None, "the server has gone, or written something that is no message"
            assert message["jsonrpc"] == "2.0"
            self.heard.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            if is_wanted(message):
                return message

    def response(self):
        return self.wait_for(lambda message: "method" not in message)

    def notify(self, method, params=None):
        self.send(framed({"method": method, "params": params or {}}))

    def request(self, method, params=None):
        self.last_id += 1
        self.send(framed({"id": self.last_id, "method": method, **({} if params is None else {"params": params})}))
        response = self.response()
        assert response["id"] == self.last_id and ("error" in response) != ("result" in response), response
        if "error" in response:
            raise Refusal(response["error"])
        return response["result"]

    def start(self, capabilities=CAPABLE, **params):
        result = self.request("initialize", {"processId": None, "rootUri": self.folder.as_uri(),
                                             "capabilities": capabilities, **params})
        self.notify("initialized")
        return result["capabilities"]

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def name_of(self, uri):
        return os.path.relpath(unquote(uri.removeprefix("file://")), self.folder)

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode()

    def document(self, name):
        return {"textDocument": {"uri": self.uri(name)}}

    def type(self, name, marked=None):
        """Opens the document or replaces its text, and gives the parameters for a request at the cursor."""
        marked = self.text(name) if marked is None else marked
        text = marked.replace("¦", "")
        if name not in self.texts:
            self.versions[name] = self.versions.get(name, 0) + 1
            self.notify("textDocument/didOpen", {"textDocument": {
                "uri": self.uri(name), "languageId": "migoi", "version": self.versions[name], "text": text}})
        elif text != self.texts[name]:
            self.change(name, [{"text": text}])
        self.texts[name] = text
        return {**self.document(name), "position": position_of(marked, max(marked.find("¦"), 0))}

    def change(self, name, changes):
        self.versions[name] += 1
        self.notify("textDocument/didChange", {"textDocument": {"uri": self.uri(name), "version": self.versions[name]},
                                               "contentChanges": changes})

    def close(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", self.document(name))

    def at(self, name, piece):
        """The parameters for the cursor in the first place where the file has this piece of text."""
        plain = piece.replace("¦", "")
        assert plain in self.text(name), plain
        return self.type(name, self.text(name).replace(plain, piece, 1))

    def diagnostics(self, name):
        """Those of an open document's present version."""
        def are_current(_=None):
            return self.published.get(self.uri(name), {}).get("version") == self.versions[name]
        if not are_current():
            self.wait_for(are_current)
        return self.published[self.uri(name)]["diagnostics"]

    def codes(self, name):
        return [diagnostic["code"] for diagnostic in self.diagnostics(name)]

    def await_codes(self, name, codes):
        def has_them(_=None):
            report = self.published.get(self.uri(name))
            return report is not None and [each["code"] for each in report["diagnostics"]] == codes
        if not has_them():
            self.wait_for(has_them)

    def places(self, locations):
        return sorted(f"{self.name_of(each['uri'])}:{each['range']['start']['line'] + 1}" for each in locations)

    def texts_after(self, edit):
        """The new text of each file that a workspace edit changes."""
        changes = edit.get("changes") or {c["textDocument"]["uri"]: c["edits"] for c in edit["documentChanges"]}
        return {self.name_of(uri): edited(self.text(self.name_of(uri)), edits) for uri, edits in changes.items()}

    def rename(self, place, name):
        return self.texts_after(self.request("textDocument/rename", {**place, "newName": name}))


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="lsp é ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.editor = Editor(self.folder)
        self.addCleanup(self.editor.stop)

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())

    def refusal(self, method, params=None):
        with self.assertRaises(Refusal) as caught:
            self.editor.request(method, params)
        return caught.exception
