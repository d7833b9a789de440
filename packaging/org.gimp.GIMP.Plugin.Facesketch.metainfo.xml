<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Facesketch</id>
  <extends>org.gimp.GIMP</extends>
  <name>Face Sketch</name>
  <summary>Draw portraits from photos, and make sketches into photos</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND Apache-2.0</project_license>
  <description>
    <p>
      Draws the people in a photo in pencil, charcoal, ink, watercolour, other media or an artist's
      own hand, as layers. It also makes a synthetic photo from a sketch, revises and ages a face,
      and ranks a folder of photos against a sketch. It works offline.
    </p>
  </description>
  <provides>
    <binary>facesketch</binary>
  </provides>
</component>
