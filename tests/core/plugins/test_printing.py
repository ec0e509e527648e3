import sys
import threading

from freecell import Registry, Variant, describe_rules, hookimpl, load_rules
from plugin_support import source, write

CHATTY = """
    print("imported")
    n: int = 1

    @field_validator("n")
    @classmethod
    def _say(cls, n):
        print("validated")
        return n

    @hookimpl
    def deal(self):
        print("dealt")
"""


def test_whatever_a_plugin_prints_goes_to_standard_error(tmp_path, capsys):
    stdout = sys.stdout
    rules = Registry([write(tmp_path, source(CHATTY))]).load("odd")
    rules.deal(7)
    describe_rules(rules)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert set(printed.err.split()) == {"imported", "validated", "dealt"}
    assert sys.stdout is stdout


def test_another_thread_keeps_standard_output_while_a_hook_runs(capsys):
    class Waiting(Variant):
        name = "waiting"
        extends = "freecell"

        @hookimpl
        def deal(self):
            other = threading.Thread(target=print, args=["result"])
            other.start()
            other.join()
            print("chatter")

    load_rules(Waiting)
    printed = capsys.readouterr()
    assert (set(printed.out.split()), set(printed.err.split())) == ({"result"}, {"chatter"})
