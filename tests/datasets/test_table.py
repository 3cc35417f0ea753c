import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.datasets.records import Clip
from gazeact.datasets.sheet import read_sheet
from gazeact.errors import InputError

CLIPS = "clip,path,split,label\nNA,v/b.avi,test,\n007,v/a.avi,train,run|jump\n"
HEADER = "clip,subject,start,end,x,y\n"
FIXATIONS = HEADER + "007,01,0.5,1.25,-3,4\nNA,é,0,1,5,6\n"


@pytest.fixture
def study(tmp_path):
    (tmp_path / "v").mkdir()
    for name in "ab":
        (tmp_path / "v" / f"{name}.avi").touch()

    def write(clips=CLIPS, gaze=None, **tables):
        for name, text in {"clips": clips, **tables}.items():
            (tmp_path / f"{name}.csv").write_bytes(text.encode())
        return Dataset(layout="table", root=tmp_path, gaze=gaze)

    return write


@pytest.mark.parametrize(
    "text",
    [
        CLIPS,
        "\ufeff" + CLIPS.replace("\n", "\r\n"),
        CLIPS.replace(",", ";"),
        CLIPS.replace(",", "\t"),
        CLIPS.replace(",", " , ").replace("|", " | "),
        CLIPS.replace("clip,", "Clip,").replace("train", "Train"),
        CLIPS.replace("\n", ",,\n,,,\n\n"),
        CLIPS.replace("/", "\\"),
        "My study; spring, 2020\n\n" + CLIPS,
    ],
)
def test_clips_as_people_save_them(study, tmp_path, text):
    assert read.read_clips(study(text)) == [
        Clip("007", tmp_path / "v/a.avi", "train", ("run", "jump"), "007", None),
        Clip("NA", tmp_path / "v/b.avi", "test", (), "NA", None),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column named clip"),
        ("clip,path\na,v/a.avi", "no column named split"),
        ("clip,path,split\n", "holds no clips"),
        (CLIPS.replace("label", "split"), "two columns are named 'split'"),
        (CLIPS.replace("train", "val"), "line 3: split 'val'"),
        (CLIPS.replace("007", "NA"), "line 3: clip 'NA' is listed twice"),
        (CLIPS.replace("007", ""), "line 3: clip '' is empty"),
        (CLIPS.replace("a.avi", "c.avi"), "line 3: path 'v/c.avi' is not found"),
        (CLIPS.replace("a.avi", "../v/b.avi"), "b.avi' is in both splits"),
        (CLIPS.replace("|", ","), "line 3: more cells"),
        (CLIPS.replace("test,", 'test,"').replace("jump", 'jump"'), "holds a line break"),
        (CLIPS.replace("jump", "jump\0"), "control character"),
        (CLIPS.replace("run", '"run'), "unbalanced quotes"),
        ("clip,path,split,group\na,v/a.avi,train,g\nb,v/b.avi,test,g", "group 'g' is in both"),
    ],
)
def test_faulty_clips_are_refused(study, text, message):
    with pytest.raises(InputError, match=message):
        read.read_clips(study(text))


@pytest.mark.parametrize(
    "text",
    [
        FIXATIONS,
        FIXATIONS.replace(",", ";").replace(".", ","),
        FIXATIONS.replace(",", "\t").replace(".", ","),
    ],
)
def test_gaze_of_the_wanted_clips(study, text):
    spec = study(fixations=text)
    gaze = read.read_gaze(spec, read.read_clips(spec)[:1])
    assert gaze.to_numpy().tolist() == [["007", "01", 0.5, 1.25, -3, 4]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("7,1,0,1,2,3", "clip '7' is not in the data set"),
        ("007,1,0,1,left,3", "x 'left' is not a number"),
        ("007,1,0,1,1_0,3", "x '1_0' is not a number"),
        ("007,1,0,1,,3", "x '' is no position; to drop lost gaze"),
        ("007,1,0,1,inf,3", "x 'inf' is not a number"),
        ("007,1,2,0.3,2,3", "end '0.3' is before start"),
        ('007,1,0,1,"1,024",3', "x '1,024' is ambiguous"),
        ('007,1,0.5,1,"1,5",3', "x '1,5' is ambiguous"),
    ],
)
def test_faulty_gaze_is_refused(study, row, message):
    spec = study(fixations=HEADER + row)
    with pytest.raises(InputError, match=f"fixations.csv, line 2: {message}"):
        read.read_gaze(spec, read.read_clips(spec))


def test_a_point_between_semicolons_may_separate_thousands(study):
    text = HEADER.replace(",", ";") + "007;1;0;1;1.024;3\n007;1;1;2;980;3\n"
    spec = study(fixations=text)
    with pytest.raises(InputError, match=r"x '1\.024' is ambiguous"):
        read.read_gaze(spec, read.read_clips(spec))
    spec = study(fixations=text.replace(";2;", ";2.5;"))
    assert read.read_gaze(spec, read.read_clips(spec))["x"].tolist() == [1.024, 980]


@pytest.mark.parametrize(
    ("name", "state", "header"),
    [("fixations", read.gaze_state, HEADER), ("boxes", read.box_state, "clip,frame,x,y,w,h\n")],
)
def test_a_state_follows_its_own_clips_rows(study, name, state, header):
    def of_007(*rows):
        spec = study(**{name: header + "\n".join(rows)})
        return state(spec, read.read_clips(spec)[:1])

    before = of_007("007,1,2,3,4,5")
    assert of_007("NA,1,2,3,4,5", "007,1,2.0,3,4,5") == before
    assert before not in (of_007("007,1,2,3,4,55"), of_007("007,1,2,3,4,5", "a.avi,1,2,3,4,5"))


def test_where_gaze_comes_from(study, tmp_path):
    assert not read.has_gaze(study())
    assert read.has_gaze(study(fixations=HEADER))
    assert read.read_gaze(study(), read.read_clips(study())).empty
    assert not read.has_gaze(study(gaze="boxes"))
    for source in (tmp_path, tmp_path / "fixations.csv"):
        assert read.gaze_files(study(gaze=str(source)), []) == [tmp_path / "fixations.csv"]
    for name in ("absent", "v"):
        with pytest.raises(InputError, match=f"{name}: "):
            read.has_gaze(study(gaze=str(tmp_path / name)))


@pytest.mark.parametrize(("typed", "stored"), [("\xe9", "e\u0301"), ("e\u0301", "\xe9")])
def test_accents_match_however_they_are_composed(study, tmp_path, typed, stored):
    (tmp_path / stored).touch()
    [clip] = read.read_clips(study(f"clip,path,split\n{typed},{typed},train"))
    assert clip.name == "\xe9"
    assert clip.path.samefile(tmp_path / stored)


def test_boxes(study):
    clips = read.read_clips(study())
    assert read.read_boxes(study(), clips).empty
    spec = study(boxes="clip,frame,x,y,w,h\nNA,2,1,2,3,4")
    assert read.read_boxes(spec, clips).to_numpy().tolist() == [["NA", 2, 1, 2, 3, 4]]
    with pytest.raises(InputError, match="whole number"):
        read.read_boxes(study(boxes="clip,frame,x,y,w,h\nNA,0.5,1,2,3,4"), clips)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    names=st.lists(st.text("07NA=é ,;\"'#", min_size=1).filter(lambda name: name == name.strip())),
    delimiter=st.sampled_from(",;\t"),
)
def test_any_name_stays_text(tmp_path_factory, names, delimiter):
    path = tmp_path_factory.mktemp("sheet") / "sheet.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("clip", "x"), *((n, 1) for n in names)])
    assert read_sheet(path, ["clip", "x"]).cells["clip"].tolist() == names


def test_real_study(real_data):
    spec = Dataset(layout="table", root=real_data / "hevc_gaze")
    clips = read.read_clips(spec)
    gaze = read.read_gaze(spec, clips)
    assert (len(clips), len(gaze), gaze["subject"].nunique()) == (33, 26913, 32)
