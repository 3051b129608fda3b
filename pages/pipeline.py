"""One sentence through one tokenizer, stage by stage. Or a whole conversation."""

from tokviz.classroom.scenes.scene import OURS, tokenizers_in
from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.chat import show_chat
from tokviz.ui.panels.explorer import show_sentence
from tokviz.ui.parts.run_notes import describe
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import chosen_run
from tokviz.ui.state.tokenizers import label_of
from tokviz.wording import _

[name] = tokenizers_in(scene())
with (top := heading(*(describe(chosen_run()) if name == OURS else [label_of(name)]))):
    views = {"stages": _("Stages"), "inputs": _("Model inputs"), "chat": _("Chat")}
    view = view_switch("pipeline_view", views)
(show_chat if view == "chat" else show_sentence)(name, top)
