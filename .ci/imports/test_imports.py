"""Plants wrong imports in a small workspace, and sees the check fail."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOUND = {
    "Cargo.toml": '[workspace]\nmembers = ["lang", "agents", "ludemes"]\n[package]\nname = "top"\n[dependencies]\nlow = "1"',
    "src/lib.rs": "",
    "lang/Cargo.toml": '[package]\nname = "low"',
    "lang/src/lib.rs": "mod high; mod leaf; mod low; pub use high::{Upper as Renamed, inner::Deep};",
    "lang/src/high/mod.rs": "mod inner; use crate::low::Lower;",
    "lang/src/high/inner.rs": "use super::Upper;",
    "lang/src/low/mod.rs": "use crate::leaf;",
    "lang/src/leaf.rs": "",
    "agents/Cargo.toml": '[package]\nname = "middle"',
    "agents/src/lib.rs": "",
    "ludemes/Cargo.toml": '[package]\nname = "grouped"',
    "ludemes/src/lib.rs": "",
    "ludemes/src/builder/mod.rs": "use crate::state;",
    "ludemes/src/eval/mod.rs": "use crate::state;",
    "ludemes/src/state/mod.rs": "use crate::eval;",
}


def check(planted: dict[str, str]) -> tuple[int, str]:
    """The status and the message for the sound workspace with some more lines in its files."""
    with tempfile.TemporaryDirectory() as folder:
        for name in SOUND | planted:
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"{SOUND.get(name, '')}\n{planted.get(name, '')}\n")
        script = Path(__file__).with_name("imports.py")
        done = subprocess.run([sys.executable, script, folder], capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


class Imports(unittest.TestCase):
    def assert_refused(self, planted: dict[str, str], words: str) -> None:
        status, message = check(planted)
        self.assertEqual(status, 1)
        self.assertIn(words, message)

    def test_a_cycle_fails_however_it_is_spelt(self) -> None:
        for file, code in [
            ("mod.rs", "use crate::high::Upper;"),
            ("mod.rs", "use crate::{leaf, high::{self, Upper}};"),
            ("mod.rs", "use crate::Renamed;"),
            ("mod.rs", "use super::Deep;"),
            ("mod.rs", "fn f<'a>(c: &'a char) { if *c == '\"' { crate::high::g::<u8>() } }"),
            ("mod.rs", "macro_rules! m { () => { $crate::high::g() } }"),
            ("mod.rs", "mod inline { use super::super::high::*; }"),
            ("mod.rs", "#[cfg(test)]\nmod tests { fn f() {} }\nuse crate::high;"),
            ("part.rs", "use super::super::high;"),
        ]:
            with self.subTest(code):
                self.assert_refused({f"lang/src/low/{file}": code}, "lang: the cycle high -> low -> high")

    def test_a_cycle_through_a_file_fails(self) -> None:
        self.assert_refused({"lang/src/leaf.rs": "use crate::Deep;"}, "the cycle high -> low -> leaf -> high")

    def test_a_cycle_may_not_leave_a_group(self) -> None:
        planted = {"ludemes/src/eval/mod.rs": "use crate::builder;"}
        self.assert_refused(planted, "ludemes: the cycle the run time -> the compiler -> the run time")

    def test_a_crate_may_depend_only_on_lower_layers(self) -> None:
        for section in "dependencies", "build-dependencies", "target.'cfg(unix)'.dependencies":
            self.assert_refused({"lang/Cargo.toml": f'[{section}]\nmiddle = "1"'}, "lang: it depends on middle")

    def test_comments_strings_and_tests_import_nothing(self) -> None:
        code = """
            /// See [`crate::high`].
            const TEXTS: [&str; 2] = ["crate::high", r#"" crate::high"#];
            mod inline { use super::high; }
            #[cfg(test)]
            mod checks;
            #[cfg(test)]
            mod tests { fn f() { let _ = '}'; } use crate::high; }
        """
        planted = {"lang/src/low/mod.rs": code, "lang/src/low/checks.rs": "use crate::high;"}
        self.assertEqual(check(planted), (0, ""))


if __name__ == "__main__":
    unittest.main()
