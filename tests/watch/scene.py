"""A small fight, and a moderator's machine to watch it from."""

import os
import subprocess
import sys

from pbp.replies.outbox import list_outbox
from pbp.settings.loader import load_settings
from tests.watch.stand_in import BOT

SHEETS = """\
Name: Tamsin Reed
Player: thornback
Breed: Homid
Strength 3, Dexterity 3, Stamina 3, Wits 2
Brawl 3, Dodge 1
Rage 4, Gnosis 2, Willpower 4

Name: Oskar Vane
Player: millrace
Breed: Homid
Strength 2, Dexterity 2, Stamina 2, Wits 3
Brawl 2, Dodge 2
Rage 3, Gnosis 3, Willpower 3
"""
OPENING = "Rain on the quarry floor. Tamsin and Oskar have run out of things to say."
STORY = "A crow settles on the crane to watch."
PUNCH = "Tamsin punches Oskar: Dex 3 + Brawl 3 = 6/2 = 3 successes"
BAD_PUNCH = "Tamsin punches Oskar: Dex 3 + Brawl 3 = 6/2 = 5 successes"
DODGE = "Oskar dodges: Dex 2 + Dodge 2 = 4/2 = 2 successes"
SUMMONS = f"u/{BOT} audit"


class Clock:
    def __init__(self):
        self.time = 1_750_000_000.0
        self.slept = []

    def __call__(self):
        return self.time

    def sleep(self, seconds):
        self.slept.append(seconds)
        self.time += seconds


class Machine:
    def __init__(self, folder, reddit, clock):
        self.folder, self.reddit, self.clock = folder, reddit, clock
        self.config = folder / "config.toml"
        self.log = []
        (folder / "sheets.txt").write_text(SHEETS)
        self.configure()

    def configure(self, *urls, reply="always", reddit=""):
        watches = "".join(f'[[watch]]\nurl = "{url}"\nreply = "{reply}"\n' for url in urls)
        self.config.write_text(
            'rules = "diceless"\nmoderators = ["lanternjaw"]\nsheets = ["sheets.txt"]\narchive = "fights.db"\n'
            f'[proboards]\ndelay_seconds = 0\n[reddit]\nclient_id = "app"\nusername = "{BOT}"\n'
            f'oauth_url = "{self.reddit.url}"\nreddit_url = "{self.reddit.url}"\n{reddit}\n{watches}'
        )

    @property
    def settings(self):
        return load_settings(self.config)

    @property
    def outbox(self):
        return list_outbox(self.settings)

    def say(self, parent, author, body):
        """A comment, left long enough to settle."""
        self.clock.time += 1
        comment = self.reddit.say(parent, author, body)
        self.clock.time += 300
        return comment

    def watcher(self, **options):
        from pbp.watch.watcher import open_watcher

        return open_watcher(self.settings, self.log.append, now=self.clock, sleep=self.clock.sleep, **options)

    def watch(self, **options):
        """One pass by a new watcher, as from cron."""
        with self.watcher(**options) as watcher:
            return watcher.run_pass()

    def start(self, *arguments):
        """The real command, in a process of its own."""
        command = [sys.executable, "-m", "pbp", "watch", "--config", str(self.config), *arguments]
        environment = {name: value for name, value in os.environ.items() if name != "PBP_DEBUG"}
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment)

    def lose_archive(self):
        for path in self.folder.glob("fights.db*"):
            path.unlink()

    def logged(self, words):
        return [line for line in self.log if words in line]
