"""Runs cells in a real kernel, as an editor does. It reads them as JSON, and prints what each one showed."""

import json
import queue
import sys
import time
from typing import Any

from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel()


def run(cell: dict[str, Any]) -> dict[str, Any]:
    content = {"code": cell["source"], "silent": False, "store_history": True, "stop_on_error": False}
    metadata = {"cellId": cell.get("id"), "deletedCells": cell.get("deleted", [])}
    request = client.session.msg("execute_request", content, metadata=metadata)
    start = time.perf_counter()
    client.shell_channel.send(request)
    shown = {"text": "", "html": "", "error": ""}
    patience = cell.get("interruptAfter")
    while True:
        try:
            message = client.get_iopub_msg(timeout=patience or 300)
        except queue.Empty:
            if not patience:
                raise
            patience = manager.interrupt_kernel()
            continue
        if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
            continue
        content = message["content"]
        if content.get("execution_state") == "idle":
            return {**shown, "seconds": time.perf_counter() - start}
        shown["text"] += content.get("text") or content.get("data", {}).get("text/plain", "")
        shown["html"] += content.get("data", {}).get("text/html", "")
        shown["error"] += "\n".join(content.get("traceback", []))


try:
    print(json.dumps([run(cell) for cell in json.load(sys.stdin)]))
finally:
    client.stop_channels()
    manager.shutdown_kernel()
