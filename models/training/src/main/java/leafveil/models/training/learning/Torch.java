package leafveil.models.training.learning;

import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;

/** The only way to DJL's engine, so that its telemetry is switched off before it starts. */
public final class Torch {
    private static final Engine ENGINE = start();

    private Torch() {}

    private static Engine start() {
        // Otherwise DJL queries the cloud metadata address and sends telemetry.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
        return Engine.getEngine("PyTorch");
    }

    /** Where networks run: on a GPU if DJL has one. */
    public static String device() {
        return ENGINE.defaultDevice().isGpu() ? "GPU" : "processor";
    }

    public static NDManager newManager() {
        return ENGINE.newBaseManager();
    }

    public static GradientCollector newGradientCollector() {
        return ENGINE.newGradientCollector();
    }

    /** For an array that has a gradient. DJL's own product frees the number's memory, which the backward pass still reads. */
    public static NDArray times(NDArray array, double factor) {
        return array.mul(array.getManager().create((float) factor));
    }
}
