package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.text;

import java.util.List;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.Ailment;

/** Gives each of a field's ailments one colour for its bar, its line and its dots. None is green, which is for healthy plants. */
record AilmentColours(List<Ailment> ailments) {
    /** As many as {@code leafveil.css} has. Further ailments share one more. */
    static final int COUNT = 5;

    /** A style class that sets {@code -tone}. */
    String of(Ailment ailment) {
        int place = ailments.indexOf(ailment);
        return place >= 0 && place < COUNT ? "ailment-" + place : "ailment-other";
    }

    /** With its crop, where the ailments are of several. */
    String nameOf(Ailment ailment) {
        String name = FindingText.titleOf(ailment.label());
        return ailments.stream().allMatch(each -> each.crop().equals(ailment.crop()))
                ? name
                : text("fields.onCrop", name, FindingText.nameOf(ailment.crop()));
    }
}
