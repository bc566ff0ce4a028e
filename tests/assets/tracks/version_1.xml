<?xml version="1.0"?>
<takt-track version="1">
  <list property="cue">
    <entry at="1500 ms" label="a &amp; b_x0007_" mood="angry" loud="true" level="0.1" count="18446744073709551615" field-at="-3">
      <lamps>
        <list-item hue="0.25" fade="2 s" />
      </lamps>
      <notes>
        <list-item>007</list-item>
        <null-item />
      </notes>
    </entry>
  </list>
  <list property="pace" direction="forward">
    <entry at="0 ms" beats="120" />
    <entry at="60000 ms" beats="90" />
  </list>
  <list property="pace" direction="backward">
    <entry at="90000 ms" beats="-0" />
  </list>
</takt-track>
