<bulletml type="sideways"> <!-- error: bad_pattern: `<bulletml>` has no type `sideways` -->
  <wait>1</wait> <!-- error: bad_pattern: `<wait>` does not belong in `<bulletml>` -->
  <action label="top">
    <bullet/> <!-- error: bad_pattern: `<bullet>` does not belong in `<action>` -->
    <wait>1<vanish/></wait> <!-- error: bad_pattern: `<vanish>` does not belong in `<wait>` -->
    <fire><speed>1</speed></fire> <!-- error: bad_pattern: `<fire>` needs a `<bullet>` -->
    <repeat><action/></repeat> <!-- error: bad_pattern: `<repeat>` needs a `<times>` -->
    <changeSpeed><term>1</term></changeSpeed> <!-- error: bad_pattern: `<changeSpeed>` needs a `<speed>` -->
    <accel><vertical>1</vertical></accel> <!-- error: bad_pattern: `<accel>` needs a `<term>` -->
    <actionRef/> <!-- error: bad_pattern: `<actionRef>` needs a `label` -->
    <fire>
      <direction type="absolut">0</direction> <!-- error: bad_pattern: `<direction>` has no type `absolut` -->
      <speed type="aim">1</speed> <!-- error: bad_pattern: `<speed>` has no type `aim` -->
      <bullet/>
    </fire>
  </action>
</bulletml>
<action/> <!-- error: bad_pattern: after the end of `<bulletml>` -->
