package leafveil.models.families;

import java.util.List;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Network;
import leafveil.models.plan.Shape;

/** A network's design, without its weights. */
public sealed interface Architecture permits Sphynx, Seesaw, Vgg, ResNet {
    Family family();

    /** The lines of its {@link ArchitectureFile}, after the family's. */
    List<String> lines();

    /** Appends all but the classifier, and returns the last ReLU. */
    int addTo(Network network);

    default Network build(Shape input, int classes) {
        Network network = start(input);
        network.add(new Layer.Classifier(addTo(network), classes));
        return network;
    }

    default int relus(Shape input) {
        return build(input, 1).relus();
    }

    /** A network of nothing but its input, scaled to about a unit's spread. */
    static Network start(Shape input) {
        return new Network(input, new Layer.Input(1 / 32f, -4));
    }
}
