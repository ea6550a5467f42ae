package leafveil.desktop;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;

/** The window's pages, in the order of the sidebar and of their shortcuts. */
enum Page {
    DIAGNOSE,
    HEAT_MAP,
    HISTORY,
    FIELD,
    ACCURACY,
    TIMING,
    SERVER,
    CLASSROOM;

    Ikon ikon() {
        return switch (this) {
            case DIAGNOSE -> MaterialDesignL.LEAF;
            case HEAT_MAP -> MaterialDesignI.IMAGE_SEARCH_OUTLINE;
            case HISTORY -> MaterialDesignH.HISTORY;
            case FIELD -> MaterialDesignL.LIGHTNING_BOLT_OUTLINE;
            case ACCURACY -> MaterialDesignC.CHART_BAR;
            case TIMING -> MaterialDesignT.TIMER_OUTLINE;
            case CLASSROOM -> MaterialDesignS.SCHOOL_OUTLINE;
            case SERVER -> MaterialDesignS.SHIELD_LOCK_OUTLINE;
        };
    }
}
