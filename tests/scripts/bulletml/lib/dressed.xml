<bulletml xmlns:game="urn:game">
  <action label="top">
    <fire><colour>#ff0000</colour><sprite>dot</sprite><bulletRef label="star"/></fire>
    <fire><bullet><action><wait>5</wait></action></bullet></fire>
    <fire><bullet><game:look><glow>on</glow></game:look><action><wait>5</wait></action></bullet></fire>
  </action>
  <bullet label="star">
    <sprite scale="2">
      a "star" {1}
    </sprite>
  </bullet>
</bulletml>
