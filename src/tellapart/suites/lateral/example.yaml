- id: hiccups
  story: A man asks for water. The bartender points a gun at him. He says thanks and leaves.
  solution: He had hiccups, and the fright cured them.
  facts: [He had hiccups., The bartender meant to startle him., The fright cured him.]
  difficulty: easy    # optional; easy, medium or hard
  probes:    # optional; to measure a host and, with establishes, a judge
    - {question: "Was he thirsty?", answer: no}    # yes, no or irrelevant
    - {question: "Did he have hiccups?", answer: yes, establishes: [1]}    # facts; [] for none
