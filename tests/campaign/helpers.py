import json

from gmtracker.store.records import Creature, Group, Member


def sheet_file(folder, name, file=None, **values):
    path = folder / (file or f"{name}.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"name": name, **values}), encoding="utf-8")
    return path


def play(controller, *lines):
    return [controller.run(line) for line in lines][-1]


def named(controller, name):
    (one,) = [one for one in controller.encounter.in_order() if one.name == name]
    return one


def names(controller):
    return sorted(one.name for one in controller.encounter.in_order())


def everything(controller):
    """All that a campaign holds, for comparing."""
    store = controller.session.store
    return (
        controller.encounter,
        controller.encounters.all(),
        [
            (controller.encounters.get(each.id), controller.log(encounter=each.id))
            for each in controller.encounters.all()
        ],
        [store.records(kind) for kind in (Creature, Group, Member)],
        store.settings,
        controller.undo_label,
    )
