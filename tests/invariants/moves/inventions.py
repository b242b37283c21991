from dataclasses import replace

from delvekeep.demo.preparation import GRAVE_CHILL
from delvekeep.homebrew.load import load_homebrew
from magic.own_powers.actions import remove_power, save_power


def invent_a_spell_and_perhaps_delete_it(group, rng):
    spell = replace(GRAVE_CHILL, name=f"Chill {rng.randint(1, 999)}")
    group.gm.do(save_power, spell)
    if rng.random() < 0.5:
        group.gm.do(remove_power, spell.name)


def rename_a_miracle_that_gods_favour(group, rng):
    oath = group.gm.seat.book.powers["Oath"]
    group.gm.do(save_power, replace(oath, name=f"Vow {rng.randint(1, 999)}"), oath.name)


def load_a_spreadsheet(group, rng):
    rows = f"Name,MR\nGhoul,{rng.randint(1, 999)}\nLurcher {rng.randint(1, 999)},12\n"
    group.gm.do(load_homebrew, rows.encode(), True)
