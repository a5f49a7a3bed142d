# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: threshold-delay
title: The shortest burst of loss that can be felt under delay (Qin et al. 2013)
game: threshold
netcode: reference
report: { experiment: threshold-delay, measures: [thresholdMs] }

# One trial of this game is a whole run of both staircases, with their fifty questions.
order: blocks
together: channel
conditions:
  - { rules: { hapticDelayMs: $delayMs }, factors: { channel: haptic, delayMs: [0, 10, 20, 30, 40, 50] } }
  - { rules: { visualDelayMs: $delayMs }, factors: { channel: visual, delayMs: [0, 10, 20, 30, 40, 50] } }
practice: { trials: 1, rules: { staircase: { trials: 4 } } }

consent: >-
  You will do a short task on your own, many times. We record how your head and hands move, what you are shown, and your
  answers, under a code and not your name. You may stop at any time, and ask for your data to be deleted.
instructions: >-
  Hold the cube still with your stylus, against a steady sideways force. After each five seconds, say whether you felt a
  break in the force. There are no wrong answers. A few tries for practice come first.
