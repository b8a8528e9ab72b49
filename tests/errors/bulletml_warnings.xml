<bulletml>
  <action label="top">
    <fire>
      <speed>-(-2)</speed> <!-- warning: pattern_warning: this minus is ignored -->
      <speed>3</speed> <!-- warning: pattern_warning: its `<fire>` already has one -->
      <bullet><sprite/></bullet> <!-- warning: pattern_warning: `<sprite>` is not a BulletML element, and is left for the game -->
      <bulletRef label="dart"/> <!-- warning: pattern_warning: this `<bulletRef>` is ignored -->
    </fire>
    <wiat>5</wiat> <!-- warning: pattern_warning: `<wiat>` is not a BulletML element, and is ignored -->
    <vanish>now</vanish> <!-- warning: pattern_warning: text in `<vanish>` is ignored -->
    <actionRef label="dart"/> <!-- warning: pattern_warning: no `<action>` has the label `dart` -->
  </action>
  <bullet label="dart"><sprite/></bullet>
</bulletml>
