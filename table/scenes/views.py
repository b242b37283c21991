from django.http import HttpRequest
from django.urls import path, reverse

from campaign import scenes
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import GoTo, Panel, action, form_data, panel
from table.scenes import actions
from table.scenes.forms import PeopleForm, SceneForm


@panel
def open_scene(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = SceneForm(form_data(request), seat)
    if not form.members:
        raise Refusal("A side scene is for players, and none has joined yet. Invite them under Players.")

    def do(act: ActionContext) -> GoTo:
        scene = actions.open_scene(act, form.cleaned_data["title"], form.chosen())
        return GoTo(f"{reverse('story', args=[seat.campaign.pk])}?scene={scene.number}")

    return Panel("Open a side scene", "Open", do, form, "Nobody else learns of it until you show it to them.")


@panel
def people(request: HttpRequest, seat: Seat, scene_number: int) -> Panel:
    scene = scenes.scene(seat, scene_number)
    seat.must_be_gm()
    present = [each.pk for each in scenes.people(seat, scene.number)]
    form = PeopleForm(form_data(request), seat, initial={"people": present})
    submit = "Open again" if scene.closed else "Save"
    return Panel(
        f"Who is in “{scene}”", submit, lambda act: actions.set_people(act, scene, form.chosen()), form
    )


@action
def close(request: HttpRequest, act: ActionContext, scene_number: int) -> None:
    actions.close(act, scenes.scene(act.seat, scene_number))


@panel
def show(request: HttpRequest, seat: Seat, scene_number: int) -> Panel:
    scene = scenes.scene(seat, scene_number)
    seat.must_be_gm()
    intro = (
        "The scene closes, and everyone can read it. Whispers and private or blind rolls stay as they are. "
        "This cannot be undone."
    )
    return Panel(f"Show “{scene}” to the rest", "Show it", lambda act: actions.show(act, scene), intro=intro)


urlpatterns = [
    path("scenes/new/", open_scene, name="open_scene"),
    path("scenes/<int:scene_number>/people/", people, name="scene_people"),
    path("scenes/<int:scene_number>/close/", close, name="close_scene"),
    path("scenes/<int:scene_number>/show/", show, name="show_scene"),
]
