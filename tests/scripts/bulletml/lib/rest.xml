<!-- Lasts as long as the longer of its threads: 3 frames, or ten times the rank. -->
<bulletml>
  <action label="top1"><wait>3</wait></action>
  <action label="top2"><wait>$rank * 10</wait></action>
</bulletml>
