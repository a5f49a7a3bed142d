# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: balloon-fairness
title: Fairness of bursting balloons under unequal local lag (Sithu et al. 2015)
game: balloon
netcode: reference
report: { experiment: balloon-fairness, measures: [scores] }

seats: 2
practice: { trials: 3 }
order: blocks
together: kind
conditions:
  - preset: balloon-$delay1Ms-$delay2Ms
    rules: { kind: $kind }
    factors:
      kind: [standard, small]
      delay1Ms: [0, 50, 100, 150, 200, 250, 300, 350, 400, 450, 500]
      delay2Ms: [0, 100, 300, 500]

consent: >-
  You will play a short game against another person, several times, and answer some questions. We record how your head and hands
  move, what you are shown, and your answers, under a code and not your name. You may stop at any time, and ask for
  your data to be deleted.
instructions:
  - >-
    Press your stylus into a balloon until it bursts, then into your other balloon, and so on by turns. Burst as many as
    you can in 30 seconds. Whoever bursts more wins.
  - The first three games are practice, and are fair. After each later one, say how fair it was compared with those.

# The items are paraphrased. Each keeps the paper's construct, scale and direction.
questionnaires:
  - name: opinion
    when: trial
    items:
      - id: fairness
        type: mos
        grades: [Unfair, Rather unfair, Neither fair nor unfair, Rather fair, Fair]
        text: How fair was that game?
