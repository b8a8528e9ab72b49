"""A client for `migoi dap`, just enough to show that it works on another platform."""
import json
import subprocess
import threading
from pathlib import Path

from building import ENVIRONMENT
from running import PATIENCE, expect


def write_message(stream, message):
    body = json.dumps(message).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def read_message(stream):
    header = stream.readline() + stream.readline()
    expect(header.startswith(b"Content-Length: ") and header.endswith(b"\r\n\r\n"), f"no header, but {header!r}")
    return json.loads(stream.read(int(header.split()[1])))


class DebugSession:
    def __init__(self, tool: list[str | Path], cwd: Path) -> None:
        self.child = subprocess.Popen([*tool, "dap"], cwd=cwd, env=ENVIRONMENT, stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE)
        self.watchdog = threading.Timer(PATIENCE, self.child.kill)
        self.watchdog.start()
        self.unread = []
        self.sent = 0

    def __enter__(self) -> "DebugSession":
        self.ask("initialize", adapterID="migoi")
        return self

    def __exit__(self, *_: object) -> None:
        self.watchdog.cancel()
        self.child.kill()
        self.child.communicate()

    def send(self, command, **arguments):
        self.sent += 1
        write_message(self.child.stdin,
                      {"seq": self.sent, "type": "request", "command": command, "arguments": arguments})

    def take(self, key, value):
        """The body of the first message that has this entry."""
        while not (found := [message for message in self.unread if message.get(key) == value]):
            self.unread.append(read_message(self.child.stdout))
        self.unread.remove(found[0])
        expect(found[0].get("success", True), found[0])
        return found[0].get("body")

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        return self.take("request_seq", self.sent)
