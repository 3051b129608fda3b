import tokviz


def test_gpt2s_vocabulary(from_hub):
    listed = tokviz.entries(from_hub("openai-community/gpt2"))
    assert sum(listed.scripts.values()) == len(listed.to_frame()) == 50_257
    assert (listed.scripts["Special tokens"], next(iter(listed.scripts))) == (1, "Latin")
    assert [each.id for each in listed.search(" solidgoldMAGIKARP")] == [43453]
    assert listed.search("43453")[0].token == "ĠSolidGoldMagikarp"
    assert len(listed.longest[0].text) == max(len(each.text) for each in listed.entries)


def test_markers_and_bytes_do_not_decide_a_script():
    for kind, marked in {
        "wordpiece": "##교",
        "char": "교</w>",
        "sentencepiece": "▁학",
        "byte": "íķĻ",
    }.items():
        options = {"strip_accents": False} if kind == "wordpiece" else {}
        listed = tokviz.entries(
            tokviz.train("학교 학생 학교 <b>", kind, min_frequency=1, ties="first", **options)
        )
        assert [each.script for each in listed.entries if each.token == marked] == ["Hangul"]
        assert listed.search("학교")[0].script == "Hangul"
        assert "<b>" not in listed._repr_html_()
    assert listed.scripts["Parts of characters"] >= 128
