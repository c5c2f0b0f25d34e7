<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-phaseline">
    <comment>Phaseline game</comment>
    <icon name="phaseline"/>
    <glob pattern="*.phaseline"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="PHLN"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
