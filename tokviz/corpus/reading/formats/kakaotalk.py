"""A chat exported from KakaoTalk: its messages, without their senders and times.

A phone writes `2026년 3월 2일 오후 1:05, 가나 : 밥 먹자`, and Windows `[가나] [오후 1:05] 밥 먹자`. A Mac writes CSV.
"""

import re

from tokviz.corpus.reading.formats.plain import split_text
from tokviz.corpus.reading.notes import omission
from tokviz.wording import Message, _, ngettext

DATE = r"(?:\d{4}[년./-] ?\d\d?[월./-] ?\d\d?[일.]?|(?:[A-Z][a-z]+ \d\d?,|\d\d? [A-Z][a-z]+) \d{4},?)"
TIME = r"(?:오[전후] )?\d\d?:\d\d(?:\s[AP]M)?"
STAMP = rf"{DATE} (?:at )?{TIME}"
MESSAGE = re.compile(rf"(?:{STAMP}, .{{1,100}}? :|\[.{{1,100}}?\] \[{TIME}\])(?: |$)")
# What the program writes between messages: a new day, or what someone did.
NOTICE = re.compile(
    rf"(?:-+ )?(?:{DATE} \w요일|\w+day, {DATE})(?: -+)?|{STAMP}(?:[,:] .*(?:습니다|chatroom)\.)?"
    r"|.{1,100}(?:님[이을] (?:들어왔|나갔|초대했|초대하였|내보냈)|방장이 되었|메시지를 가렸)습니다\..*"
    r"|메시지가 삭제되었습니다\.|.{1,100} (?:joined|left) this chatroom\."
)
ATTACHMENT = re.compile(
    r"사진(?: \d+장)?|동영상|이모티콘|삭제된 메시지입니다\.|메시지가 삭제되었습니다\.|Photo|\d+ photos|Video|Emoticons?"
)
TITLE = re.compile(r".*(?:카카오톡 대화|KakaoTalk Chats|Talk_\d)")


def is_chat(text: str) -> bool:
    lines = [line for line in split_text(text[:20_000], "line") if line.strip()]
    messages = sum(MESSAGE.match(line) is not None for line in lines)
    if not messages or TITLE.match(lines[0]):
        return messages > 0
    return messages * 3 > len(lines) and bool(MESSAGE.match(lines[0]) or NOTICE.fullmatch(lines[0]))


def read_chat(text: str) -> tuple[list[str], list[Message]]:
    """The messages, and a note on what was left out."""
    messages: list[list[str]] = []
    for line in split_text(text, "line"):
        if opening := MESSAGE.match(line):
            messages.append([line[opening.end() :]])
        elif messages and line.strip() and not NOTICE.fullmatch(line.strip()):
            messages[-1].append(line)
    written = [message for message in map("\n".join, messages) if not ATTACHMENT.fullmatch(message.strip())]
    notes = [_("Took the messages of this KakaoTalk chat, without names, times and notices.")]
    if attachments := len(messages) - len(written):
        note = ngettext(
            "Left out {n:,} photo, video or emoticon.",
            "Left out {n:,} photos, videos or emoticons.",
            attachments,
        )
        notes.append(omission(note))
    return written, notes
