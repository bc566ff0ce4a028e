<?xml version="1.0"?>
<takt-track version="1">
  <list property="cue">
    <entry at="-20 ms" label="" loud="false" feeling="glad" code="0" reach="0 km" fade="0 s" field-at="0">
      <pair>
        <list-item>0</list-item>
        <list-item>0</list-item>
      </pair>
      <notes />
      <inner />
    </entry>
    <entry at="1500 ms" label="&lt;a &amp; &quot;ä&quot;>&#10;_x0007_" loud="true" feeling="sad" code="9" reach="2.5 km" fade="3 s" field-at="-3">
      <sizes i8="-128" i16="-32768" i32="-2147483648" i64="-9223372036854775808" u8="255" u16="65535" u32="4294967295" u64="18446744073709551615" f32="0.1" f64="-0" />
      <pair>
        <list-item>-1</list-item>
        <list-item>2</list-item>
      </pair>
      <notes>
        <list-item>007</list-item>
        <null-item />
        <list-item />
      </notes>
      <inner>
        <list-item label=" x " loud="false" feeling="glad" code="0" reach="0 km" fade="0 s" at="0">
          <pair>
            <list-item>0</list-item>
            <list-item>0</list-item>
          </pair>
          <notes />
          <inner />
        </list-item>
      </inner>
    </entry>
  </list>
  <list property="pace&lt;f64>" direction="forward">
    <entry at="0 ms" beats="120" />
    <entry at="0 ms" beats="1e-300" />
    <entry at="60000 ms" beats="90.5" />
  </list>
  <list property="pace&lt;f64>" direction="backward">
    <entry at="90000 ms" beats="2" />
    <entry at="10 ms" beats="1" />
  </list>
  <list property="timeline.beat">
    <entry at="5 ms" />
  </list>
</takt-track>
