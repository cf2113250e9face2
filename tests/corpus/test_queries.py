"""The commands that read and maintain a database."""

import shutil
import unittest
from pathlib import Path

from harness import CorpusTest

WORKS = 'test ! -e "$HERE/broken"'


class Queries(CorpusTest):
    def changes(self, *runs, status=0):
        answer = self.query("diff", *runs, status=status)
        lists = {
            key: value
            for key, value in answer.items()
            if value and isinstance(value, list)
        }
        return {
            key: [Path(row["name"]).stem for row in rows] for key, rows in lists.items()
        }

    def commit(self):
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for arguments in (
            "init",
            "add c",
            "commit --allow-empty --no-gpg-sign -m change",
        ):
            self.finish(self.start(*git, *arguments.split()))
        return self.finish(self.start("git", "rev-parse", "HEAD")).strip()

    def level_times(self):
        self.sql("UPDATE results SET wall_us = 100000, cpu_us = 100000")

    def test_diff_sorts_out_changes(self):
        self.cases(
            breaks=WORKS, mends=f"not {WORKS}", edited="true", gone="true", same="true"
        )
        self.corpus("run", "c", "--baseline", "main", status=1)
        self.assertIn("only one run", self.corpus("diff", status=2))
        self.write("broken", "")
        self.cases(edited="true again", added="true")
        (self.folder / "c/gone.test").unlink()
        self.corpus("run", "c", status=1)
        self.level_times()
        expected = {
            "regressions": ["breaks"],
            "fixes": ["mends"],
            "new": ["added"],
            "removed": ["gone"],
            "changed_inputs": ["edited"],
        }
        for runs in ((), ("main",), ("1", "2"), ("last~1", "last")):
            self.assertEqual(self.changes(*runs, status=1), expected)
        self.assertIn("c/breaks.test (pass -> fail)", self.corpus("diff", status=1))
        self.assertEqual(self.changes("2", "2"), {})
        self.assertIn("no run 'other'", self.corpus("diff", "other", status=2))

    def test_diff_sees_through_a_partial_run(self):
        self.cases(a="true", b=WORKS)
        self.corpus("run", "c")
        self.corpus("run", "c/a.test")
        self.write("broken", "")
        self.corpus("run", "c", status=1)
        self.level_times()
        self.assertEqual(self.changes("1", "2"), {})
        self.assertEqual(self.query("diff", "1", "2")["not_run"], 1)
        self.assertEqual(self.changes(status=1), {"regressions": ["b"]})

    def test_diff_tells_slow_from_noisy(self):
        times = {
            "slow": (100, 100, 200),
            "jitter": (100, 100, 130),
            "noisy": (210, 100, 200),
        }
        self.cases(**dict.fromkeys(times, "true"))
        for run in (1, 2, 3):
            self.corpus("run", "c")
            for name, milliseconds in times.items():
                time = milliseconds[run - 1] * 1000
                self.sql(
                    f"UPDATE results SET wall_us = {time}, cpu_us = {time} WHERE run_id = {run}"
                    f" AND case_id = (SELECT id FROM cases WHERE name = 'c/{name}.test')"
                )
        self.assertEqual(self.changes(), {"slower": ["slow"]})

    def test_history_finds_the_commit(self):
        self.cases(a=WORKS)
        good = self.commit()
        self.corpus("run", "c")
        self.write("broken", "")
        bad = self.commit()
        self.corpus("run", "c", status=1)
        self.cases(a="false")
        self.corpus("run", "c", status=1)
        history = self.query("history", "c/a.test")
        self.assertEqual(history["failing_since"]["commit"], bad)
        self.assertEqual(history["last_good"]["commit"], good)
        self.assertFalse(history["flaky"])
        self.assertRegex(
            self.corpus("history", "a.test"), f"Failing since run 2 .*{bad[:12]}"
        )
        self.assertEqual(
            [run["dirty"] for run in self.query("runs")["runs"]], [False, False, True]
        )
        self.assertEqual(
            self.query("show", "a.test", "--run", good[:8])["status"], "pass"
        )

    def test_history_tells_flaky_from_mended(self):
        self.cases(flaky='rm "$HERE/toggle" || not touch "$HERE/toggle"')
        for mended, status in (("false", 1), ("true", 0), ("false again", 1)):
            self.cases(mended=mended)
            self.corpus("run", "c", status=status)
        self.assertTrue(self.query("history", "flaky")["flaky"])
        self.assertFalse(self.query("history", "mended")["flaky"])
        self.assertIn("matches 2 cases", self.corpus("history", "test", status=2))

    def test_merge_joins_shards_once(self):
        self.cases(a="true", b="true", c="true", d="echo why; false", e="true")
        for shard, status in ((1, 1), (2, 0), (3, 0)):
            self.corpus(
                "run", "c", f"--shard={shard}/3", f"--db={shard}.db", status=status
            )
        self.assertIn("2 of 3 shards", self.corpus("merge", "3.db", "1.db"))
        self.corpus("merge", "1.db", "2.db", "3.db", "cufir-corpus.db")
        (run,) = self.query("runs")["runs"]
        self.assertEqual(
            [run[key] for key in ("passed", "failed", "complete")], [4, 1, True]
        )
        self.assertIn("why", self.query("show", "d.test")["output"])
        self.corpus("run", "c", "--shard=2/3", "--db=2.db")
        self.corpus("merge", "2.db")
        self.assertEqual([run["shards"] for run in self.query("runs")["runs"]], [3, 1])

    def test_a_shard_without_cases_completes_the_run(self):
        self.cases(a="true")
        for shard in (1, 2):
            self.corpus("run", "c", f"--shard={shard}/2", f"--db={shard}.db")
        self.corpus("merge", "1.db", "2.db")
        (run,) = self.query("runs")["runs"]
        self.assertEqual([run["passed"], run["complete"]], [1, True])

    def test_prune_keeps_baselines_and_the_newest(self):
        self.cases(a="true", b="echo why; false")
        for arguments, status in (("c/a.test", 0), ("c", 1), ("c/a.test", 0)):
            self.corpus("run", arguments, status=status)
        self.corpus("baseline", "first", "1")
        self.assertIn("Would drop 1", self.corpus("prune", "--keep=1", "--dry-run"))
        self.assertIn("Dropped 0", self.corpus("prune", "--older-than=1"))
        self.corpus("prune", "--keep=1")
        self.assertEqual(self.sql("SELECT id FROM runs ORDER BY id"), [(1,), (3,)])
        self.assertEqual(self.sql("SELECT name FROM cases"), [("c/a.test",)])
        self.assertEqual(self.sql("SELECT * FROM outputs"), [])
        self.corpus("baseline", "--delete", "first")
        self.sql("UPDATE runs SET started = '2001-01-01T00:00:00.000Z' WHERE id = 1")
        self.assertIn("Dropped 1 of 2", self.corpus("prune", "--older-than=30"))

    def test_opens_a_version_1_database(self):
        shutil.copyfile(Path(__file__).with_name("version-1.db"), self.database)
        self.assertEqual(
            self.changes("release", "2", status=1)["regressions"], ["crash", "fail"]
        )
        names = ("pass", "fail", "crash", "timeout", "xfail", "xpass", "skip")
        self.assertEqual(self.statuses("2"), {name: name for name in names})
        self.assertEqual(
            self.query("history", "fail.test")["failing_since"]["commit"], "b" * 40
        )
        self.assertIn("wrong answer", self.corpus("show", "fail.test"))
        self.assertIn("2 passed, 4 failed, 1 skipped", self.corpus("report"))
        self.corpus("merge", "--db=copy.db", "cufir-corpus.db")
        self.cases(a="true")
        self.corpus("run", "c")
        self.assertEqual(self.sql("SELECT count(*) FROM runs"), [(3,)])
        self.assertEqual(self.sql("PRAGMA foreign_key_check"), [])


if __name__ == "__main__":
    unittest.main()
