"""What python-pptx leaves out of a deck, and what it leaves in from its own template."""

from datetime import UTC, datetime
from typing import Any

from pptx.opc.constants import CONTENT_TYPE as CT
from pptx.opc.constants import RELATIONSHIP_TYPE as RT
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from hatspace.output.xml_text import storable

_APPLICATION = b"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/extended-properties">
<Application>Hatspace</Application></Properties>"""

_PLAY_ON_CLICK = """
<p:seq {namespaces} concurrent="1" nextAc="seek">
 <p:cTn dur="indefinite" nodeType="mainSeq"><p:childTnLst>
  <p:par><p:cTn fill="hold">
   <p:stCondLst><p:cond delay="indefinite"/></p:stCondLst>
   <p:childTnLst><p:par><p:cTn fill="hold">
    <p:stCondLst><p:cond delay="0"/></p:stCondLst>
    <p:childTnLst><p:par>
     <p:cTn presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold"
            nodeType="clickEffect">
      <p:stCondLst><p:cond delay="0"/></p:stCondLst>
      <p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
       <p:cTn dur="{milliseconds}" fill="hold"/><p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
      </p:cBhvr></p:cmd></p:childTnLst>
     </p:cTn>
    </p:par></p:childTnLst>
   </p:cTn></p:par></p:childTnLst>
  </p:cTn></p:par>
 </p:childTnLst></p:cTn>
 <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
 <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq>"""


def play_on_click(slide: Any, video: Any, seconds: float) -> None:
    """Makes a slide's only video the first thing that the clicker starts."""
    sequence = parse_xml(
        _PLAY_ON_CLICK.format(
            namespaces=nsdecls("p"), milliseconds=round(1000 * seconds), shape=video.shape_id
        )
    )
    slide.element.xpath("p:timing//p:video")[0].addprevious(sequence)
    for number, node in enumerate(slide.element.xpath("p:timing//p:cTn"), 1):
        node.set("id", str(number))


def list_notes_master(deck: Any) -> None:
    """Enters the notes' master in the deck's list of them, without which Keynote refuses the file."""
    if not deck.element.xpath("p:notesMasterIdLst"):
        master = deck.part.relate_to(deck.part.notes_master_part, RT.NOTES_MASTER)
        entry = f'<p:notesMasterId r:id="{master}"/>'
        deck.element.sldMasterIdLst.addnext(
            parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
        )


def set_properties(deck: Any, title: str, thumbnail: QImage) -> None:
    """Replaces all that the template says about itself: its author, its 4:3 format, thumbnail and printer."""
    about, package = deck.core_properties, deck.part.package
    about.title, about.author, about.last_modified_by, about.comments = storable(title)[:255], "", "", ""
    about.created = about.modified = datetime.now(UTC)
    for relationships in (package._rels, deck.part.rels):
        for key, each in list(relationships.items()):
            if each.reltype in (RT.THUMBNAIL, RT.EXTENDED_PROPERTIES, RT.PRINTER_SETTINGS):
                relationships.pop(key)
    jpeg = QBuffer()
    thumbnail.save(jpeg, "JPEG")  # type: ignore[call-overload]
    for name, kind, relationship, contents in (
        ("app.xml", CT.OFC_EXTENDED_PROPERTIES, RT.EXTENDED_PROPERTIES, _APPLICATION),
        ("thumbnail.jpeg", CT.JPEG, RT.THUMBNAIL, bytes(jpeg.data().data())),
    ):
        package.relate_to(Part(PackURI(f"/docProps/{name}"), kind, package, contents), relationship)
