"""Drives each page of --picture in Chromium."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest

from support import COMMAND, hills, write_raster

HOSTILE = '</script><img src=x onerror="throw 1"><!-- & "'
UNITS = {"m²": 1, "ha": 1e4, "km²": 1e6, "m³": 1, "million m³": 1e6, "km³": 1e9, "m": 1, "": 1}


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium")
    if not os.environ.get("QUINTET_TEST_PAGES"):
        pytest.importorskip("playwright")
        if chromium is None:
            pytest.skip("there is no chromium; ./dev setup installs it")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(viewport={"width": 340, "height": 900}, offline=True)
        browser.close()


@pytest.fixture
def visit(tab, tmp_path):
    """Runs the command, opens its page at a phone's width, and returns the JSON result."""
    faults = []
    path = tmp_path / "<b>page.html"
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error.message),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def run_and_open(*words):
        result = run(*words, "--picture", path, "--title", HOSTILE, "--overwrite")
        assert path.stat().st_size <= 10_000_000
        tab.goto(path.as_uri())
        assert tab.title() == tab.text_content("h1") == HOSTILE
        assert tab.evaluate("document.documentElement.scrollWidth") <= 340
        return result

    yield run_and_open
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def run(*words):
    command = [COMMAND, *map(str, words), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def figures(tab, panel="totals"):
    names, values = (tab.locator(f"#{panel} {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def amount(text):
    number, _, unit = text.partition(" ")
    return float(number.replace(",", "")) * UNITS[unit]


def slide_to(tab, share):
    slider = tab.locator("#slider")
    slider.fill(str(round(share * int(slider.get_attribute("max")))))


def painted(tab):
    return tab.evaluate("document.getElementById('map').toDataURL()")


def click_cell(tab, cell, shape):
    """For a map of square cells with its first row on top."""
    box = tab.locator("#map").bounding_box()
    side = min((box["width"] - 16) / shape[1], (box["height"] - 16) / shape[0])
    x = box["x"] + box["width"] / 2 + (cell[1] + 0.5 - shape[1] / 2) * side
    y = box["y"] + box["height"] / 2 + (cell[0] + 0.5 - shape[0] / 2) * side
    tab.mouse.click(x, y)


def test_each_level_of_a_flood_has_the_figures_of_a_run_at_that_level(visit, tab, tmp_path):
    dem = write_raster(tmp_path / "<i>.tif", hills(60, 90))
    visit("flood", dem, "--from", "cell:20,10")
    maps = set()
    for share in (0, 0.37, 0.8, 1):
        slide_to(tab, share)
        level = amount(tab.text_content("#setting"))
        result = run("flood", dem, "--from", "cell:20,10", "--level", level)
        depths = np.array(result["answer"], float)
        shown = figures(tab)
        assert amount(shown["cells"]) == np.isfinite(depths).sum()
        assert amount(shown["area"]) == pytest.approx(100 * np.isfinite(depths).sum(), 1e-3)
        assert amount(shown["volume"]) == pytest.approx(100 * np.nansum(depths), 1e-3, 1e-3)
        assert amount(shown["greatest depth"]) == pytest.approx(np.nanmax(depths), 1e-4, 1e-4)
        maps.add(painted(tab))
    assert len(maps) == 4


def test_the_largest_page_is_sampled_and_counts_every_cell(visit, tab, tmp_path):
    heights = hills(800, 800)
    dem = write_raster(tmp_path / "dem.tif", heights)
    visit("flood", dem, tmp_path / "out.tif", "--from", "edge", "--level", 100)
    assert "sampled to 707 by 707" in tab.text_content("header p")
    assert figures(tab)["cells"] == "640,000"
    volume = 100 * (100 - heights.astype(float)).sum()
    assert amount(figures(tab)["volume"]) == pytest.approx(volume, 1e-3)


@pytest.mark.parametrize(
    ("transform", "north_west"),
    [
        ((10, 0, 500_000, 0, -10, 5_000_000), (0, 0)),
        ((10, 0, 500_000, 0, 10, 5_000_000), (2, 0)),
        ((0, 10, 500_000, 10, 0, 5_000_000), (0, 2)),
    ],
    ids=["north-up", "south-up", "turned"],
)
def test_north_is_up_and_a_cell_tells_its_place(visit, tab, tmp_path, transform, north_west):
    heights = np.array([[4, 9, 3], [8, 1, 7], [2, 6, 5]], np.int16)
    dem = write_raster(tmp_path / "dem.tif", heights, transform)
    levels = visit("flood", dem, "--from", "cell:1,1")["answer"]
    click_cell(tab, (0, 0), (3, 3))
    row, column = north_west
    shown = figures(tab, "pointed")
    assert shown["cell"] == f"[{row}, {column}]"
    assert shown["x, y"] == f"500005, {4_999_995 if transform[4] < 0 else 5_000_025}"
    assert amount(shown["height"]) == heights[row, column]
    assert amount(shown["reached at"]) == levels[row][column]


def test_the_keys_pan_and_zoom(visit, tab):
    visit("fill", json.dumps(np.arange(81).reshape(9, 9).tolist()))
    tab.press("#map", "Enter")
    assert figures(tab, "pointed")["cell"] == "[4, 4]"
    whole = painted(tab)
    for key in ("+", "ArrowRight", "ArrowRight", "ArrowUp"):
        tab.keyboard.press(key)
    assert figures(tab, "pointed") == {"cell": "[3, 6]", "height": "33"}
    assert painted(tab) != whole
    tab.keyboard.press("0")
    assert painted(tab) == whole


def test_two_lakes_grow_until_they_meet(visit, tab):
    result = visit("swim", "[[0,1,2,7,3,1.5],[9,9,9,9,9,0]]")
    assert amount(tab.text_content("#setting")) == result["answer"]
    assert figures(tab)["the start's lake"] == "joined"
    assert amount(figures(tab)["cells"]) == len(result["route"])
    tab.press("#slider", "ArrowLeft")
    assert tab.text_content("#setting") == "3"
    assert figures(tab) == {
        "cells": "6",
        "area": "6",
        "volume": "10.5",
        "greatest depth": "3",
        "the start's lake": "3",
        "the end's lake": "3",
    }
    assert visit("swim", "[[1,2,null,1]]")["answer"] is None
    assert [figures(tab)[f"the {end}'s lake"] for end in ("start", "end")] == ["2", "1"]


def test_the_water_of_a_fill_fades(visit, tab):
    depths = visit("fill", "[[7,9,7,9],[9,1,2,8],[7,9,7,9]]", "--depth")["answer"]
    assert amount(figures(tab)["volume"]) == np.sum(depths)
    opaque = painted(tab)
    slide_to(tab, 0.5)
    assert tab.text_content("#setting") == "50%"
    assert painted(tab) != opaque
    click_cell(tab, (1, 2), (3, 4))
    assert amount(figures(tab, "pointed")["depth"]) == depths[1][2]
    assert amount(figures(tab, "picked")["volume"]) == np.sum(depths)


def test_a_slider_keeps_only_as_many_levels_as_fit_in_a_page(visit, tab):
    table = visit("flood", "[[0,3,1]]", "--from", "0,0", "--levels", "0:7:0.001")["table"]
    assert amount(figures(tab)["volume"]) == pytest.approx(table[-1]["volume"])
    assert int(tab.get_attribute("#slider", "max")) < 2010


def test_the_ponds_of_a_rain_add_up(visit, tab):
    result = visit("rain", "[[9,9,9,9,9,9],[9,1,2,7,2,9],[9,9,9,9,9,9]]", "--rain", 1.5)
    assert amount(figures(tab)["volume"]) == pytest.approx(result["held"])
    volumes = []
    for cell in (1, 1), (1, 4):
        click_cell(tab, cell, (3, 6))
        volumes.append(amount(figures(tab, "picked")["volume"]))
    assert sum(volumes) == pytest.approx(result["held"])
    opaque = painted(tab)
    slide_to(tab, 0)
    assert painted(tab) != opaque


def test_the_least_hollow_hides_smaller_ones_and_a_click_tells_of_one(visit, tab):
    table = visit("hollows", "[[9,9,9,9,9,9],[9,1,2,9,5,9],[9,9,9,9,8,9]]")["table"]
    assert amount(figures(tab)["volume"]) == sum(row["volume"] for row in table) == 18
    click_cell(tab, (1, 4), (3, 6))
    shown = figures(tab, "picked")
    assert [amount(shown[name]) for name in ("hollow", "level", "volume")] == [
        table[1][key] for key in ("id", "level", "volume")
    ]
    both = painted(tab)
    slide_to(tab, 1)
    assert amount(tab.text_content("#setting")) == table[0]["volume"]
    assert figures(tab)["hollows"] == "1"
    assert painted(tab) != both


def test_the_least_order_hides_streams_and_a_click_tells_what_drains(visit, tab, tmp_path):
    rasterio = pytest.importorskip("rasterio")
    dem = write_raster(tmp_path / "dem.tif", hills(40, 40))
    streams, basins = tmp_path / "streams.tif", tmp_path / "basins.tif"
    visit("drain", dem, "--threshold", "8cells", "--streams", streams, "--watershed", basins)
    with rasterio.open(streams) as first, rasterio.open(basins) as second:
        orders, labels = first.read(1), second.read(1)
    maps = set()
    for share in (0, 1):
        slide_to(tab, share)
        least = int(tab.text_content("#setting"))
        assert amount(figures(tab)["stream cells"]) == (orders >= least).sum()
        maps.add(painted(tab))
    assert len(maps) == 2
    largest = np.bincount(labels.ravel()).argmax()
    cell = np.argwhere(labels == largest)[0]
    click_cell(tab, cell, labels.shape)
    assert figures(tab, "picked")["basin"] == str(largest)
    assert amount(figures(tab, "picked")["cells"]) == (labels == largest).sum()

    gauge = visit("drain", dem, "--gauge", "cell:20,20", "--snap", "50m")["gauges"][0]
    click_cell(tab, gauge["cell"], labels.shape)
    assert amount(figures(tab, "picked")["cells drained"]) == gauge["cells"]


def sentences(tab):
    """Steps through the page by keyboard."""
    found = [tab.text_content("#sentence")]
    for _ in range(int(tab.get_attribute("#slider", "max"))):
        tab.keyboard.press("ArrowRight")
        found.append(tab.text_content("#sentence"))
    return found


def board_on_show(tab):
    """The tiles in reading order."""
    places = tab.evaluate("""[...document.querySelectorAll('[id^=tile]')].map((tile) => {
        const { e, f } = new DOMMatrix(tile.style.transform);
        return [f, e, Number(tile.textContent)];
    })""")
    return [tile for _, _, tile in sorted(places)]


def test_a_slide_plays_its_moves(visit, tab):
    result = visit("slide", "4 1 2/5 0 3")
    ways = {"U": "up", "D": "down", "L": "left", "R": "right"}
    moves = zip(sentences(tab)[1:], result["tiles"], result["moves"], strict=True)
    for sentence, tile, move in moves:
        assert f"tile {tile} slides {ways[move]}" in sentence
    assert board_on_show(tab) == [1, 2, 3, 4, 5]
    slide_to(tab, 0)
    assert board_on_show(tab) == [4, 1, 2, 5, 3]

    slide_to(tab, 0.6)
    tab.click("#play")
    assert tab.text_content("#play") == "Pause"
    tab.get_by_text("the board is solved").wait_for()
    assert tab.text_content("#play") == "Play"
    tab.click("#back")
    assert tab.text_content("#sentence").startswith("Move 4 of 5")


def test_a_swap_plays_its_rounds_or_finds_its_obstacle(visit, tab):
    result = visit("swap", "RRXXXL", "XXRRLX")
    shown = sentences(tab)
    assert len(shown) == result["rounds"] + 1
    assert " ".join(shown).count(" goes from ") == result["moves"]
    obstacle = visit("swap", "RXXXRL", "XRXRXL")["obstacle"]
    slide_to(tab, 1)
    assert f"at index {obstacle['start']} " in tab.text_content("#sentence")


def test_a_split_deals_out_its_path(visit, tab):
    result = visit("split", "[4,2,6,1,3,5,7]", 2)
    shown = sentences(tab)
    assert [sentence[:5] for sentence in shown[1:-1]] == ["4 > 2", "2 ≤ 2", "3 > 2"]
    assert shown[3].endswith("by a new link under 4.")
    low, high = (sum(key is not None for key in side) for side in result["answer"])
    assert f"{low} keys ≤ 2 and {high} keys > 2, and {len(result['relinked'])} links" in shown[-1]


def test_a_symbol_descends_by_its_bits_or_its_rules(visit, tab):
    result = visit("symbol", 6, 22)
    shown = sentences(tab)
    assert "".join(sentence.split("the bit is ")[1][0] for sentence in shown[1:]) == f"{21:05b}"
    assert shown[-1].endswith(f"is {result['answer']}.")
    result = visit("symbol", 3, 9, "--rules", "<=</script>")
    assert "of < → </script" in sentences(tab)[1]
    assert tab.text_content("#sentence").endswith(f"is {result['answer']}.")


def test_a_turtle_draws_line_by_line(visit, tab):
    row = visit("symbol", 3, "--row", "--rules", "F=F+F--F+F", "--turtle", 60)["answer"]
    slide_to(tab, 1)
    lines = row.count("F")
    expected = f"Symbol {len(row)} of {len(row)} draws line {lines} of {lines}."
    assert tab.text_content("#sentence") == expected


def test_a_page_follows_the_dark_scheme(visit, tab):
    visit("swap", "RX", "XR")
    for scheme, is_dark in (("dark", True), ("light", False)):
        tab.emulate_media(color_scheme=scheme)
        paper = tab.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(paper[4:].split(",")[0]) < 64) == is_dark
