# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: balloon
title: Operability of bursting balloons under local lag (Sithu et al. 2015)
game: balloon
netcode: reference
report: { experiment: balloon, measures: [scores] }

seats: 1
practice: { trials: 4 }
order: blocks
together: kind
conditions:
  - preset: balloon-$lagMs
    rules: { kind: $kind }
    factors:
      kind: [standard, small, hard, soft]
      lagMs: [0, 50, 100, 150, 200, 250, 300, 350, 400, 450, 500]

consent: >-
  You will play a short game on your own, several times, and answer some questions. We record how your head and hands
  move, what you are shown, and your answers, under a code and not your name. You may stop at any time, and ask for
  your data to be deleted.
instructions:
  - >-
    Press your stylus into a balloon until it bursts, then into your other balloon, and so on by turns. Burst as many as
    you can in 30 seconds.
  - The first four games are practice. After each later one, say whether the stylus was harder to use than in those.

# The items are paraphrased. Each keeps the paper's construct, scale and direction.
questionnaires:
  - name: opinion
    when: trial
    items:
      - id: operability
        type: mos
        grades: [Very annoying, Annoying, Slightly annoying, Noticeable but not annoying, Not noticeable]
        text: Compared with practice, how was any change in the ease of bursting?
