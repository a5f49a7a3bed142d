# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: cubes
title: Fairness of a race for targets under unequal delay (Ishibashi and Kaneoka 2005)
game: cubes
netcode: reference
report: { experiment: cubes, measures: [shares] }

# The paper's subjects played one expert, from both seats. Give the expert the second link.
participants: 2
rotate: true
practice: { trials: 3 }
order: blocks
conditions:
  - { preset: cubes-$delay1Ms-$delay2Ms, factors: { delay1Ms: 0, delay2Ms: [0, 20, 30, 40, 50, 60] } }
  - { preset: cubes-$delay1Ms-$delay2Ms, factors: { delay1Ms: 20, delay2Ms: [20, 40, 50, 60, 80] } }
  - { preset: cubes-$delay1Ms-$delay2Ms, factors: { delay1Ms: 40, delay2Ms: [40, 50, 60, 80] } }
  - { preset: cubes-$delay1Ms-$delay2Ms, factors: { delay1Ms: 50, delay2Ms: [50, 60, 80] } }
  - { preset: cubes-$delay1Ms-$delay2Ms, factors: { delay1Ms: 60, delay2Ms: [60, 80] } }

consent: >-
  You will play a short game against another person, several times, and answer some questions. We record how your head and hands
  move, what you are shown, and your answers, under a code and not your name. You may stop at any time, and ask for
  your data to be deleted.
instructions:
  - >-
    Lift your cube with the stylus, and put it over the target before the other player gets theirs there. The target
    then moves. Each game lasts 30 seconds.
  - The first three games are practice, and are fair. After each later one, say how fair it was compared with those.

# The items are paraphrased. Each keeps the paper's construct, scale and direction.
questionnaires:
  - name: opinion
    when: trial
    items:
      - { id: fairness, type: mos, grades: [Unfair, Neither fair nor unfair, Fair], text: How fair was that game? }
