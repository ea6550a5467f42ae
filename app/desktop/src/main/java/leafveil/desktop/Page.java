package leafveil.desktop;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;
import org.kordamp.ikonli.materialdesign2.MaterialDesignV;

/** The window's pages, in the order of the sidebar and of their shortcuts. */
enum Page {
    DIAGNOSE,
    FIELDS,
    HISTORY,
    HEAT_MAP,
    SERVER,
    PREPARE,
    ACCURACY,
    TIMING,
    CLASSROOM;

    boolean isTechnical() {
        return compareTo(HISTORY) > 0;
    }

    Ikon ikon() {
        return switch (this) {
            case DIAGNOSE -> MaterialDesignL.LEAF;
            case FIELDS -> MaterialDesignM.MAP_MARKER_RADIUS_OUTLINE;
            case HISTORY -> MaterialDesignV.VIEW_GRID_OUTLINE;
            case HEAT_MAP -> MaterialDesignI.IMAGE_SEARCH_OUTLINE;
            case SERVER -> MaterialDesignS.SHIELD_LOCK_OUTLINE;
            case PREPARE -> MaterialDesignL.LIGHTNING_BOLT_OUTLINE;
            case ACCURACY -> MaterialDesignC.CHART_BAR;
            case TIMING -> MaterialDesignT.TIMER_OUTLINE;
            case CLASSROOM -> MaterialDesignS.SCHOOL_OUTLINE;
        };
    }
}
