<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.facedown.Facedown</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND CC-BY-4.0</project_license>
  <name>Facedown</name>
  <summary>Minesweeper and memory games</summary>
  <developer_name>The Facedown developers</developer_name>
  <description>
    <p>
      Play Minesweeper on boards that logic alone can clear, with a coach that explains each step.
      Or find the pairs among animals, your own pictures or playing cards.
    </p>
    <p>All three games can be played with a mouse, a keyboard or a screen reader.</p>
  </description>
  <!-- The project has no home yet, so these addresses use a reserved name. -->
  <url type="homepage">https://example.org/facedown</url>
  <screenshots>
    <screenshot type="default">
      <image>https://example.org/facedown/docs/screenshots/mines.png</image>
    </screenshot>
    <screenshot>
      <image>https://example.org/facedown/docs/screenshots/pairs.png</image>
    </screenshot>
    <screenshot>
      <image>https://example.org/facedown/docs/screenshots/cards.png</image>
    </screenshot>
  </screenshots>
  <launchable type="desktop-id">io.github.facedown.Facedown.desktop</launchable>
  <provides>
    <binary>facedown</binary>
    <mediatype>application/x-minesweeper-layout</mediatype>
    <mediatype>application/x-minesweeper-position</mediatype>
    <mediatype>application/x-minesweeper-replay</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <translation type="gettext">facedown</translation>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2026-12-30">
      <description>
        <p>Lessons, puzzles, daily games and replays are all in one window.</p>
      </description>
    </release>
    <release version="1.1.0" date="2026-12-29">
      <description>
        <p>Adds puzzles, graded boards, your own decks, players and backups.</p>
      </description>
    </release>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
