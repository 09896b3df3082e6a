"""The routes behind a finger and a keyboard: keeps, rows of the menu, and typing."""


def choose(box, label):
    box.post("choose", item=box.get("/api/display")["items"].index(label), label=label)


def test_a_keep_is_selected_and_the_next_roll_is_scored_with_it(box):
    assert box.post("enter-roll", faces=[1, 1, 5, 2, 3, 4])["counts"] == [3, 5, 4]
    state = box.post("keep", dice=[5, 1])
    assert (state["turn_total"], state["counts"], state["by_hand"]) == (150, [4], True)
    assert box.post("enter-roll", faces=[5, 2, 3, 4])["turn_total"] == 200


def test_a_keep_that_cannot_be_made_is_refused_with_its_cause(box):
    assert "no roll" in box.ask("/api/keep", {"dice": [1]})[1]["error"]
    box.throw("115234")
    for dice, cause in (([1, 2], "score"), ([6], "no 6"), ("15", "list"), ([], "no dice")):
        status, answer = box.ask("/api/keep", {"dice": dice})
        assert status == 400 and cause in answer["error"], answer
    assert box.get("/api/state")["turn_total"] == 250


def test_rows_are_chosen_and_names_and_numbers_are_typed(box):
    box.post("menu", step="open")
    choose(box, "Add a player")
    assert box.ask("/api/type", {"text": " "})[0] == 400
    assert box.get("/api/display")["typing"] == "name"
    box.post("type", text="Inés")
    choose(box, "First")
    box.post("menu", step="open")
    choose(box, "Adjust a score")
    choose(box, "Ann")
    box.post("menu", step="back")
    choose(box, "Ben")
    box.post("type", text="1,250")
    assert box.scores == {"Inés": 0, "Ann": 0, "Ben": 1250}
    assert not box.get("/api/display")["page_open"]


def test_a_tap_meant_for_another_page_does_nothing(box):
    box.post("menu", step="open")
    tap = {"item": box.get("/api/display")["items"].index("Add a guest"), "label": "Add a guest"}
    assert box.ask("/api/choose", tap | {"item": 0})[0] == 400
    assert [box.ask("/api/choose", tap)[0] for _ in range(2)] == [200, 400]
    assert box.ask("/api/type", {"text": "Cy"})[0] == 400
    assert list(box.scores) == ["Ann", "Ben", "Guest"]
