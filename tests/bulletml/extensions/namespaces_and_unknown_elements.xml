<!-- Elements with another prefix belong to the game, even if BulletML has their name. -->
<b:bulletml xmlns:b="urn:bulletml" xmlns:game="urn:game">
  <b:action label="top" note="ignored">
    <b:fire>
      <game:speed>9</game:speed>
      <b:speed>2</b:speed>
      <b:bullet><sprite><b:vanish/></sprite></b:bullet>
    </b:fire>
  </b:action>
</b:bulletml>
