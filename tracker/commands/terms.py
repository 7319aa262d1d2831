"""The rules that apply by themselves, and so have no action or feature to carry their help."""

TERMS = {
    "Flanking": (
        "Two allies flank a foe when both threaten it from opposite sides or corners of its space."
        " Each has +2 on melee attacks against it, and can sneak attack."
        " Back-to-Back and Disregard Flanker are the answers to it."
        "\n\nA gold pincer marks a flanked creature, and +2 marks a square that would flank."
    ),
    "Threatened squares": (
        "A creature threatens the squares that its melee weapons reach."
        " A foe provokes by leaving one, or by shooting or casting in one."
        "\n\nThe map stripes them in red."
    ),
    "Provoking": (
        "Leaving a threatened square, or shooting, casting or the like in one, lets each foe that"
        " threatens it make an attack of opportunity. A 5-foot step does not provoke, and nor does"
        " the first square of a withdrawal."
        "\n\nA bolt on a route marks each square that provokes."
    ),
    "Actions of opportunity": (
        "Each creature has one a round, plus its Dexterity bonus with Combat Reflexes."
        " One pays for an attack of opportunity, Protect, Intervene or a Quick Dodge."
        " With none left, its immediate action pays."
        "\n\nA bolt on a token is one that it has left."
    ),
    "Cover": (
        "A wall or an obstacle that is partly in the way gives +4 AC and +2 on Reflex saves, and"
        " stops attacks of opportunity. A creature in the way of a shot or a reach weapon gives"
        " soft cover, which does not help saves. Total cover stops the attack."
        "\n\nPoint at a target to see the lines that decide it."
    ),
    "Concealment": (
        "Dim light, fog or undergrowth makes 20% of hits miss. Against a target that the attacker"
        " cannot see at all it is 50%, and there is no attack of opportunity."
        " Only the highest miss chance counts."
    ),
    "Critical hits": (
        "A hit with the d20 in the weapon's threat range is rolled again. If that hits too, the"
        " damage is multiplied, except for extra dice such as a sneak attack's."
    ),
    "Range increments": "A ranged attack takes −2 for each full increment to its target.",
    "Firing into melee": (
        "A ranged attack takes −4 against a foe that is in melee with an ally,"
        " unless the attacker has Precise Shot."
    ),
    "Higher ground": "A melee attack has +1 against a foe that is lower down.",
    "Squeezing": (
        "A creature can pass through a gap of half its width. Each square costs double, and it"
        " takes −4 on attacks and AC while it is there."
    ),
    "Diagonals": "They cost 5 and 10 feet by turns, and the count runs through the whole turn.",
    "Difficult terrain": "A square costs double, and allows no 5-foot step, run or charge.",
    "Surprise round": (
        "If some creatures are marked as surprised when the fight starts, the others first get"
        " one standard or move action each. A creature is flat-footed until its first turn."
    ),
    "Nonlethal damage": (
        "It is counted apart from hit points. A creature is staggered when the two are equal, and"
        " unconscious when it has more. Magical healing removes as much of it as it heals."
    ),
    "Massive damage": (
        "A living creature that takes 50 or more from one attack dies,"
        " unless it makes a DC 15 Fortitude save."
    ),
}
