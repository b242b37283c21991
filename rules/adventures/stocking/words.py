"""What is read aloud in a stocked room, and what its GM is told. It must suit any room and either game."""

from rules.adventures.stocking.stores import Hazard

# Rooms with a trap are described from this list too, so that no line gives one away.
SIGHTS = (
    "Water drips from the roof into a helmet that someone has left to catch it.",
    "A tally is scratched on the wall. It stops at forty-one.",
    "Pale roots hang through the roof, and stir as you pass.",
    "A table is laid for six. The dust lies as thick on the food as on the plates.",
    "The walls were once painted with a hunt. Only the hounds' eyes are left.",
    "A single boot stands upright in the middle of the floor.",
    "It smells of old smoke here. A ring of stones holds ashes and a few small bones.",
    "Hundreds of candle stubs have run together along the foot of the wall.",
    "A statue has been turned to face the corner.",
    "Your footsteps come back to you a moment later than they should.",
    "Broken jars crunch underfoot. Whatever they held has dried to a black glaze.",
    "An arrow is chalked on the wall. Another hand has crossed it out.",
    "Empty cages hang from the roof, all with their doors open.",
    "Frost furs one wall, and only that one.",
    "A tapestry has slid from its rod and lies in a heap, growing mushrooms.",
    "Rows of stone faces look down from the cornice. Someone has given one a moustache.",
    "Moths rise from a pile of sacking and make straight for your light.",
    "A rusted chain runs from a ring in the floor to a collar as wide as a barrel.",
    "Bunks line one wall. They are all neatly made, and all too short for you.",
    "A thin stream of sand falls from a crack overhead on to a knee-high cone.",
    "The floor has been swept, not long ago. The broom leans by the wall.",
    "A game of draughts has been left on an upturned tub. Black was about to win.",
    "Snail tracks silver the walls as high as you can see.",
    "A bell pull hangs from a hole in the roof. It has been tied up out of reach.",
)
QUIET = (
    "Nothing here is as interesting as it looks.",
    "A good place to rest, if someone keeps watch.",
    "Whoever listens hears something moving, a long way off.",
    "A search turns up a button, a tooth and half a love letter.",
    "Tracks in the dust show that something passes through often.",
    "Other delvers camped here once, and left in a hurry.",
)
LAIRS = (
    "Your light falls on what is left of a meal, and then on {}.",
    "The smell reaches you first. Then you make out {}.",
    "A scraping noise stops as you come in. You have interrupted {}.",
    "Straw, rags and gnawed bones have been heaped into a den for {}.",
    "What you took for a pile of rubbish comes apart into {}.",
    "Behind a barricade of broken furniture you can see {}.",
    "A torn pack lies on the floor. Bent over it you see {}.",
    "The shadows on the far wall are not yours. They belong to {}.",
    "A pebble rolls away from your foot, straight towards {}.",
    "Fresh tracks cross the floor. At the end of them you find {}.",
)
THRONES = (
    "Shields hang round the walls, each from a different company of delvers. Under them you see {}.",
    "Every track in this place leads here, to a seat made of plunder, and to {}.",
    "Braziers flare up one after another, and show you {}. You were expected.",
    "The floor is worn into a hollow by years of pacing. In the middle of it you see {}.",
)
# What is seen, and where the treasure is. A trapped one is described from this list too.
CACHES = (
    ("An iron-bound chest stands against the wall, under a skin of dust.", "in the chest"),
    ("A skeleton sits in the corner with both arms round a satchel.", "in the satchel"),
    ("A little shrine is cut into the wall. Something glints in its bowl.", "in the bowl"),
    ("A row of clay urns stands on a shelf. One is sealed with wax.", "in the sealed urn"),
    ("A stone coffin lies here with its lid pushed a hand's breadth aside.", "in the coffin"),
    ("A handcart has lost a wheel. Its load is still roped under a sheet.", "under the sheet"),
    ("A fat stone toad squats on a plinth, with its mouth full.", "in the toad's mouth"),
    ("A clerk's desk has one drawer left, and that one is shut.", "in the drawer"),
)
TRAPS = (
    (Hazard.DODGE, "A flagstone tips over a pit."),
    (Hazard.DODGE, "A wire at ankle height lets a blade swing across the room."),
    (Hazard.DODGE, "A block drops from the roof, just inside the way in."),
    (Hazard.NOTICE, "A plate in the floor looses darts from the walls. A faint click comes first."),
    (Hazard.NOTICE, "Jaws of rusty iron lie under the dust."),
    (Hazard.NOTICE, "A worn rune on the threshold burns whoever steps on it."),
    (Hazard.ENDURE, "Bad air has pooled here. It has no smell."),
    (Hazard.ENDURE, "The first footfall raises a cloud of stinging spores."),
)
WARDS = (
    (Hazard.DODGE, "Moving it lets go a spring, and a fan of blades."),
    (Hazard.NOTICE, "A hair-thin wire runs from it to a crossbow in the wall."),
    (Hazard.ENDURE, "A glass bead of choking vapour breaks when it is disturbed."),
)
COMFORTS = (
    "A spring runs from a carved mouth into a basin. The water is clear and very cold.",
    "A shaft of daylight falls from far above on to a patch of sweet herbs.",
    "A niche holds clean bandages, a pot of salve and a note: TAKE WHAT YOU NEED.",
)
OMENS = (
    "A door slams, somewhere behind the party.",
    "A warm draught goes by, smelling of wet fur.",
    "Three knocks come through the wall. After a while, three more.",
    "Someone is whistling, badly, and stops.",
)
VALUABLES = (
    *("a garnet ring", "an ivory comb", "a silver cup", "a jade frog", "an amber necklace"),
    *("a gilt mask", "an opal brooch", "a crystal lens", "a jewelled hilt", "an enamelled box"),
)
# For the one who leads a band of its own kind, and for a boss.
MARKS = ("Scarred", "Grizzled", "One-eyed", "Burly", "Gaunt", "Sly")
TITLES = ("Pale Warden", "Hollow King", "Tallow Queen", "Bone Collector", "Cellar Tyrant", "Masked Glutton")
