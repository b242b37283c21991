import gzip
import json
from pathlib import Path

from django.core.management import call_command

from plumbing.static_files import minified

STATIC = Path(__file__).parents[2] / "static"


def test_styles_and_scripts_are_collected_without_comments_and_other_files_as_they_are(settings, tmp_path):
    sources = {
        "a.css": "/* Why. */\n.a :is(b, i) { top: calc(1px + 2px); }\n" * 50,
        "a.js": '// Why.\nconst a = "x  y";\n',
        "a.min.js": "/* Licence. */ let a",
        "a.svg": "<svg>  <!-- Why. --></svg>",
    }
    (tmp_path / "from").mkdir()
    for name, text in sources.items():
        (tmp_path / "from" / name).write_bytes(text.encode())
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "from"], tmp_path / "to"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "plumbing.static_files.MinifyingStorage"}
    }
    call_command("collectstatic", interactive=False, verbosity=0)
    names = json.loads((tmp_path / "to/staticfiles.json").read_text())["paths"]
    served = {name: (tmp_path / "to" / hashed).read_text() for name, hashed in names.items()}
    assert served == sources | {"a.css": ".a :is(b,i){top:calc(1px + 2px)}" * 50, "a.js": 'const a="x  y";'}
    assert (
        gzip.decompress((tmp_path / "to" / f"{names['a.css']}.gz").read_bytes()).decode() == served["a.css"]
    )


def test_a_script_with_one_template_literal_inside_another_is_left_whole():
    script = b"// Why.\nsay(`Back.${late({}) ? ` It is ${hour} now.` : ''}`);"
    assert minified("a.js", script) == script


def test_no_script_of_ours_is_left_whole():
    scripts = {path.name: path.read_bytes() for path in STATIC.glob("js/*.js")}
    assert len(scripts) > 10
    whole = [name for name, script in scripts.items() if minified(name, script) == script]
    assert not whole, "Give the inner template literal a name of its own."
