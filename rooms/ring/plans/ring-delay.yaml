# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: ring-delay
title: Carrying a ring together under burst loss and delay (Qin et al. 2013)
game: ring
netcode: reference
report: { experiment: ring-delay, measures: [completionS, drops] }

practice: { trials: 5 }
order: blocks
conditions:
  - preset: ring-$lossPercent-$delayMs
    factors:
      lossPercent: [0, 10, 20, 30]
      delayMs: [0, 50, 100, 150, 200, 250, 300]

consent: >-
  You will do a short task with another person, several times. We record how your head and hands
  move, and what you are shown, under a code and not your name. You may stop at any time, and ask for
  your data to be deleted.
instructions: >-
  Together, lift the ring off one pole and lower it on to the other, as quickly as you can. Each of you presses on its
  rim with your stylus, towards its centre, from your own side. Press too lightly and it falls.
