"""Steps that a `Visitor` takes, with no browser."""

from tests.archive.fights import transcript


def paste(visitor, posts, **fields):
    return visitor.send("/audit", text=transcript(posts), **fields)


def press(visitor, address, label, **fields):
    """Sends the form that has this button, as the page holds it."""
    (form,) = visitor.read(address).xpath("//form[.//button[normalize-space()=$label]]", label=label)
    return visitor.send(form.action, **{**dict(form.form_values()), **fields})


def follow(visitor, address, label):
    (link, *_) = visitor.read(address).xpath("//a[starts-with(normalize-space(), $label)]/@href", label=label)
    return link


def records(visitor):
    with visitor.desk.archive(read_only=True) as archive:
        return [archive.record(fight.id) for fight in sorted(archive.fights(), key=lambda fight: fight.id)]
