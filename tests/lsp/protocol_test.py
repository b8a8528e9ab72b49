"""The edges of the protocol: its life cycle, faulty messages, positions and what the client can take."""
import unittest

from client import Case, edited, framed, part_of

HOVER = "textDocument/hover"


def span(line, start, end, last_line=None):
    return {"start": {"line": line, "character": start},
            "end": {"line": line if last_line is None else last_line, "character": end}}


class LifeCycle(Case):
    def test_requests_need_a_running_server(self):
        editor = self.editor
        self.assertEqual(self.refusal(HOVER, editor.type("early.migoi", "int a = b;")).code, -32002)
        editor.start()
        self.assertEqual(self.refusal("initialize", {"capabilities": {}}).code, -32600)
        self.assertEqual(editor.request("textDocument/documentSymbol", editor.document("early.migoi")), [])
        self.assertIsNone(editor.request("shutdown"))
        self.assertEqual(self.refusal(HOVER, {}).code, -32600)
        editor.notify("exit")
        self.assertEqual(editor.process.wait(60), 0)

    def test_exit_without_shutdown_fails(self):
        self.editor.start()
        self.editor.notify("exit")
        self.assertEqual(self.editor.process.wait(60), 1)

    def test_input_may_end_within_a_message(self):
        self.editor.send(b"Content-Length: 50\r\n\r\n{")
        self.assertEqual(self.editor.stop(), 1)

    def test_a_waiting_request_can_be_cancelled(self):
        editor = self.editor
        editor.start()
        place = editor.type("long.migoi", "".join(f"int f{n}(int a) {{ return a + {n}; }}\n" for n in range(3000)))
        editor.send(framed({"id": "slow", "method": HOVER, "params": place})
                    + framed({"id": "unwanted", "method": HOVER, "params": place})
                    + framed({"method": "$/cancelRequest", "params": {"id": "unwanted"}})
                    + framed({"method": "$/cancelRequest", "params": {"id": 12345}}))
        self.assertIn("result", editor.response())
        cancelled = editor.response()
        self.assertEqual((cancelled["id"], cancelled["error"]["code"]), ("unwanted", -32800))

    def test_a_burst_of_changes_is_not_compiled_one_by_one(self):
        editor = self.editor
        editor.start()
        editor.type("a.migoi", "int a = 0;")
        self.assertEqual(editor.codes("a.migoi"), [])
        editor.send(b"".join(framed({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": editor.uri("a.migoi"), "version": version},
            "contentChanges": [{"text": f"int a = b{version};"}]}}) for version in range(2, 101)))
        editor.versions["a.migoi"] = 100
        self.assertIn("`b100`", editor.diagnostics("a.migoi")[0]["message"])
        self.assertLess(sum(each.get("method") == "textDocument/publishDiagnostics" for each in editor.heard), 20)


class FaultyMessages(Case):
    def test_each_gets_one_error_and_the_server_carries_on(self):
        editor = self.editor
        editor.start()
        place = editor.type("a.migoi", "int ¦a;")
        for data, wanted_id, code in [
            (framed(b"{not json"), None, -32700),
            (framed(b""), None, -32700),
            (framed(b'{"jsonrpc":"2.0","id":1,"method":"\xff"}'), None, -32700),
            (framed(b"[" * 20000), None, -32700),
            (framed(b"[" * 20000 + b"]" * 20000), None, -32600),
            (framed(b"7"), None, -32600),
            (framed({"id": 70}), 70, -32600),
            (framed({"id": 71, "method": 5}), 71, -32600),
            (framed({"id": [1], "method": HOVER}), None, -32600),
            (framed(b'{"id":72,"method":"shutdown"}'), 72, -32600),
            (framed({"id": "x", "method": "no/such"}), "x", -32601),
            (framed({"id": 73, "method": "$/other"}), 73, -32601),
            (framed({"id": 74, "method": HOVER}), 74, -32602),
            (framed({"id": 75, "method": HOVER, "params": [1]}), 75, -32602),
            (framed({"id": 76, "method": HOVER, "params": {**place, "position": {"line": -1}}}), 76, -32602),
            (framed({"id": 77, "method": "textDocument/rename", "params": {**place, "newName": 1}}), 77, -32602),
            (b"Content-Length: many\r\n\r\n{}", None, -32700),
            (b"Content-Length: 99999999999999999999\r\n\r\n", None, -32700),
            (b"Content-Type: text\r\n\r\n{}", None, -32700),
            (b"hello\r\n\r\n", None, -32700),
        ]:
            with self.subTest(data[:70]):
                editor.send(data)
                response = editor.response()
                self.assertEqual((response["id"], response["error"]["code"]), (wanted_id, code))
                self.assertIn("int a", editor.request(HOVER, place)["contents"]["value"])

    def test_what_needs_no_answer_gets_none(self):
        editor = self.editor
        editor.start()
        place = editor.type("a.migoi", "int ¦a;")
        editor.notify("no/such")
        editor.notify("$/setTrace", {"value": "off"})
        editor.send(framed({"id": 1, "result": None}))
        editor.notify("textDocument/didOpen", {"textDocument": 3})
        editor.change("a.migoi", [{"range": span(0, 0, 3), "text": "float"}, {"range": span(0, 3, 1), "text": ""}])
        body = b'{"jsonrpc":"2.0","method":"no/such"}'
        editor.send(b"content-type: application/vscode-jsonrpc; charset=utf-8\r\ncontent-length:%d\r\n\r\n%s"
                    % (len(body), body))
        self.assertIn("int a", editor.request(HOVER, place)["contents"]["value"])
        logged = [each["params"]["message"] for each in editor.heard if each.get("method") == "window/logMessage"]
        self.assertEqual(logged, ["textDocument/didOpen: `textDocument.uri` must be a string",
                                  "textDocument/didChange: a range ends before it starts"])
        self.assertIsNone(editor.request(HOVER, {**place, "position": {"line": 2**31 - 1, "character": 2**40}}))
        self.assertIsNone(editor.request(HOVER, {**place, **editor.document("missing.migoi")}))


class Positions(Case):
    def test_columns_count_utf16_units_with_any_line_break(self):
        editor = self.editor
        editor.start()
        for name, start, end in [("lf.migoi", "", "\n"), ("crlf.migoi", "", "\r\n"), ("cr.migoi", "", "\r"),
                                 ("mark.migoi", "\ufeff", "\n")]:
            text = f'{start}private int count;{end}private void f() {{ print("😀é{{count}}😀" + cuont); }}{end}'
            editor.type(name, text)
            self.assertEqual([part_of(text, each["range"]) for each in editor.diagnostics(name)], ["cuont"])
            self.assertEqual(editor.rename(editor.at(name, "{co¦unt"), "n"), {name: text.replace("count", "n")})

    def test_changes_apply_in_order(self):
        editor = self.editor
        editor.start()
        text = 'string s = "😀😀"; int a = 1;\r\nint b;\r\nint c;'
        editor.type("a.migoi", text)
        changes = [{"range": span(0, 12, 14), "text": ""}, {"range": span(0, 25, 26), "text": "x"},
                   {"range": span(1, 5, 5, 2), "text": " =\r\ny"}]
        editor.change("a.migoi", changes + [{"range": span(2, 99, 99), "text": " int d = z;"}])
        for change in changes:
            text = edited(text, [{"range": change["range"], "newText": change["text"]}])
        text += " int d = z;"
        self.assertEqual([part_of(text, each["range"]) for each in editor.diagnostics("a.migoi")], ["x", "y", "z"])

    def test_half_a_surrogate_pair_is_one_unit(self):
        self.editor.start()
        self.editor.type("a.migoi", "/* \ud83d \\ud83d */ int a = b;")
        self.assertEqual(self.editor.diagnostics("a.migoi")[0]["range"], span(0, 23, 24))

    def test_a_document_keeps_the_uri_that_the_editor_gave_it(self):
        editor = self.editor
        editor.start()
        library, user = "file:///c%3A/My%20Game/lib.migoi", "file:///C:/My%20Game/use.migoi"
        editor.type(library, "int lives;")
        found = editor.request("textDocument/definition", editor.type(user, 'import "lib.migoi"; int a = ¦lives;'))
        self.assertEqual(found, [{"uri": library, "range": span(0, 4, 9)}])
        editor.type("untitled:Untitled-1", "int a = b;")
        self.assertEqual(editor.codes("untitled:Untitled-1"), ["unknown_name"])


class Capabilities(Case):
    TEXT = "// Health.\nint hp;\nint hp;\nenum Mood { calm }\nvoid f(int a) { f(1); Mood.calm; }\n"

    def test_a_plain_client_gets_only_what_it_knows(self):
        editor = self.editor
        offered = editor.start({})
        self.assertIs(offered["renameProvider"], True)
        self.assertNotIn("codeActionProvider", offered)
        editor.type("a.migoi", self.TEXT)
        self.assertNotIn("relatedInformation", editor.diagnostics("a.migoi")[0])
        self.assertEqual(editor.request(HOVER, editor.at("a.migoi", "¦hp"))["contents"],
                         {"kind": "plaintext", "value": "int hp\n\nHealth."})
        symbols = editor.request("textDocument/documentSymbol", editor.document("a.migoi"))
        self.assertEqual([(each["kind"], each["containerName"]) for each in symbols if each["name"] == "calm"],
                         [(14, "Mood")])
        self.assertEqual([each["kind"] for each in editor.request("textDocument/completion",
                                                                  editor.at("a.migoi", "Mood.¦"))], [12])
        signature = editor.request("textDocument/signatureHelp", editor.at("a.migoi", "f(¦1"))["signatures"][0]
        self.assertEqual(signature["parameters"], [{"label": "int a"}])
        self.assertEqual(list(editor.request("textDocument/rename", {**editor.at("a.migoi", "¦Mood"), "newName": "M"})),
                         ["changes"])
        self.assertNotIn("client/registerCapability", [each.get("method") for each in editor.heard])

    def test_a_capable_client_gets_more(self):
        editor = self.editor
        self.assertEqual(editor.start()["renameProvider"], {"prepareProvider": True})
        editor.type("a.migoi", self.TEXT)
        note = editor.diagnostics("a.migoi")[0]["relatedInformation"][0]
        self.assertEqual(note["location"], {"uri": editor.uri("a.migoi"), "range": span(1, 4, 6)})
        edit = editor.request("textDocument/rename", {**editor.at("a.migoi", "¦Mood"), "newName": "M"})
        self.assertEqual(edit["documentChanges"][0]["textDocument"], {"uri": editor.uri("a.migoi"), "version": 1})
        self.assertIn("client/registerCapability", [each.get("method") for each in editor.heard])


if __name__ == "__main__":
    unittest.main()
