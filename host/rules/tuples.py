"""Changed copies of the tuples that games are made of."""

from collections.abc import Collection
from typing import TypeVar

T = TypeVar("T")


def without(items: tuple[T, ...], gone: Collection[T]) -> tuple[T, ...]:
    return tuple([item for item in items if item not in gone])


def without_one(items: tuple[T, ...], gone: T) -> tuple[T, ...]:
    """For the pile and the bag, where slicing takes a fraction of the time of `without`."""
    if gone not in items:
        return items
    index = items.index(gone)
    return items[:index] + items[index + 1 :]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
