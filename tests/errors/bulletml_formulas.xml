<bulletml>
  <action label="top">
    <wait>1 +</wait> <!-- error: bad_pattern: expected a number, found the end of the formula -->
    <wait>2 * * 3</wait> <!-- error: bad_pattern: expected a number, found `*` -->
    <wait>(1 + 2</wait> <!-- error: bad_pattern: expected `)` -->
    <wait>1 2</wait> <!-- error: bad_pattern: or `%`, found `2` -->
    <wait>1,5</wait> <!-- error: bad_pattern: found `,` -->
    <wait>1e3</wait> <!-- error: bad_pattern: `1e3` is not a decimal number -->
    <wait>1.2.3</wait> <!-- error: bad_pattern: `1.2.3` is not a decimal number -->
    <wait>rank</wait> <!-- error: bad_pattern: formulas have no `rank` -->
    <wait>$0</wait> <!-- error: bad_pattern: formulas have no `$0` -->
    <wait>$10</wait> <!-- error: bad_pattern: formulas have no `$10` -->
    <wait>
      30 -
      $rnak <!-- error: bad_pattern: formulas have no `$rnak` -->
    </wait>
    <wait/> <!-- error: bad_pattern: `<wait>` needs a number or a formula -->
  </action>
</bulletml>
