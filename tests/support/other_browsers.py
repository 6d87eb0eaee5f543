"""Starts Firefox and WebKit as Debian packages them, each behind Selenium's interface."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import takewhile

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.remote.command import Command

from tests.support.running import require_tools, wait_until, write_file


class Marionette:
    """Replaces geckodriver, which Debian lacks, by using Firefox's own protocol directly."""

    COMMAND_NAMES = (
        (Command.NEW_SESSION, "NewSession"),
        (Command.GET, "Navigate"),
        (Command.REFRESH, "Refresh"),
        (Command.GO_BACK, "Back"),
        (Command.FIND_ELEMENT, "FindElement"),
        (Command.CLICK_ELEMENT, "ElementClick"),
        (Command.W3C_ACTIONS, "PerformActions"),
        (Command.W3C_EXECUTE_SCRIPT, "ExecuteScript"),
    )

    def __init__(self, stream):
        self.stream = stream
        self.receive_message()  # the greeting

    def receive_message(self):
        digits = takewhile(bytes.isdigit, iter(lambda: self.stream.read(1), None))
        return json.loads(self.stream.read(int(b"".join(digits))))

    def execute(self, command, parameters):
        message = json.dumps([0, 1, f"WebDriver:{dict(self.COMMAND_NAMES)[command]}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.receive_message()
        if error:
            raise WebDriverException(error["message"])
        return result if "value" in result else {"value": result}


@contextmanager
def run_process(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def start_firefox(home_directory):
    program = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    require_tools(program)
    # Given port 0, Firefox picks a free one and writes it to a file. DNS is off, to stay offline.
    settings = 'user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);'
    write_file(home_directory / "user.js", settings)
    port_file = home_directory / "MarionetteActivePort"
    arguments = "--headless", "--marionette", "--no-remote", "--profile", home_directory
    environment = os.environ | {"HOME": str(home_directory)}
    with run_process(program, *arguments, env=environment, stdout=subprocess.DEVNULL):
        wait_until(lambda: port_file.exists() and port_file.read_text())
        with (
            socket.create_connection(
                ("127.0.0.1", int(port_file.read_text())), timeout=120
            ) as connection,
            connection.makefile("rwb") as stream,
        ):
            yield webdriver.Remote(Marionette(stream), options=webdriver.FirefoxOptions())


@contextmanager
def start_webkit(home_directory):
    require_tools("WebKitWebDriver", "Xvfb")
    # WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
    with run_process("Xvfb", "-displayfd", "1", stdout=subprocess.PIPE, text=True) as xvfb:
        display_variables = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"),
            env=os.environ | display_variables | {"HOME": str(home_directory)},
        )
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver
