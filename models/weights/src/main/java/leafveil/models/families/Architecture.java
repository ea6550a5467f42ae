package leafveil.models.families;

import java.util.List;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Shape;

/** A network's design, without its weights. */
public sealed interface Architecture permits Sphynx, Seesaw, Vgg, ResNet {
    Family family();

    /** The lines of its {@link ArchitectureFile}, after the family's. */
    List<String> lines();

    /** Appends all but the classifier, and returns the last ReLU. */
    int addTo(FloatNetwork network);

    default FloatNetwork build(Shape input, int classes) {
        FloatNetwork network = start(input);
        network.add(new Layer.Classifier(addTo(network), classes));
        return network;
    }

    default int relus(Shape input) {
        return build(input, 1).relus();
    }

    /** A network of nothing but its input, scaled to about a unit's spread. */
    static FloatNetwork start(Shape input) {
        return new FloatNetwork(input, new Layer.Input(Plan.INPUT_GAIN, Plan.INPUT_OFFSET));
    }
}
