"""Speaks to a real `cclint server` over its pipes, as an editor does."""

import json
import subprocess
import sys
from queue import Queue
from threading import Thread

PATIENCE_SECONDS = 60
LITERAL_ACTIONS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}}
EVERYTHING = {
    "workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename", "delete"]}},
    "textDocument": {
        "codeAction": {**LITERAL_ACTIONS, "isPreferredSupport": True},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True},
    },
}


class Client:
    def __init__(self, *folders, encoding="utf-16", offers=EVERYTHING):
        command = [sys.executable, "-m", "cclint", "server"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.diagnostics, self.notifications = {}, []
        self._inbox, self._responses, self._sent = Queue(), {}, 0
        Thread(target=self._listen, daemon=True).start()
        self.server = self.request(
            "initialize",
            capabilities={**offers, "general": {"positionEncodings": [encoding]}},
            workspaceFolders=[{"uri": folder.as_uri(), "name": folder.name} for folder in folders],
        )
        self.notify("initialized")

    def close(self):
        self.request("shutdown")
        self.notify("exit")
        self.process.stdin.close()
        return self.process.wait(PATIENCE_SECONDS)

    def notify(self, method, **params):
        self._send({"method": method, "params": params})

    def request(self, method, **params):
        self._sent += 1
        self._send({"id": self._sent, "method": method, **({"params": params} if params else {})})
        self.wait(lambda: self._sent in self._responses)
        assert "error" not in self._responses[self._sent]
        return self._responses[self._sent]["result"]

    def wait(self, condition):
        while not condition():
            message = self._inbox.get(timeout=PATIENCE_SECONDS)
            if "method" not in message:
                self._responses[message["id"]] = message
            elif message["method"] == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            else:
                self.notifications.append((message["method"], message["params"]))

    def open(self, path, text=None):
        document = {"uri": path.as_uri(), "languageId": "", "version": 0, "text": text or path.read_text("utf-8-sig")}
        self.notify("textDocument/didOpen", textDocument=document)

    def type(self, path, text):
        document = {"uri": path.as_uri(), "version": self._sent}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def ask(self, what, path, line, character):
        position = {"line": line, "character": character}
        return self.request(f"textDocument/{what}", textDocument={"uri": path.as_uri()}, position=position)

    def actions(self, path, line, **context):
        place = {"line": line, "character": 0}
        selection, context = {"start": place, "end": place}, {"diagnostics": [], **context}
        document = {"uri": path.as_uri()}
        return self.request("textDocument/codeAction", textDocument=document, range=selection, context=context)

    def expect(self, path, *rules):
        """Waits until the file's diagnostics are of just these rules, and returns them."""
        self.wait(lambda: [one["code"] for one in self.diagnostics.get(path.as_uri(), [{"code": ""}])] == list(rules))
        return self.diagnostics[path.as_uri()]

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
