<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-minesweeper-layout">
    <comment>Minesweeper board</comment>
    <icon name="io.github.facedown.Facedown"/>
    <glob pattern="*.mbf"/>
    <glob pattern="*.abf"/>
  </mime-type>
  <mime-type type="application/x-minesweeper-position">
    <comment>Minesweeper position</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.facedown.Facedown"/>
    <glob pattern="*.mine"/>
  </mime-type>
  <mime-type type="application/x-minesweeper-replay">
    <comment>Minesweeper replay</comment>
    <icon name="io.github.facedown.Facedown"/>
    <!-- Outweighs AVI video, which lists this extension too. -->
    <glob pattern="*.avf" weight="60"/>
    <glob pattern="*.evf"/>
    <glob pattern="*.mvf"/>
    <glob pattern="*.rawvf"/>
    <glob pattern="*.rmv"/>
    <magic>
      <match type="string" offset="0" value="*rmv"/>
      <match type="string" offset="0" value="RawVF_Version"/>
    </magic>
  </mime-type>
</mime-info>
