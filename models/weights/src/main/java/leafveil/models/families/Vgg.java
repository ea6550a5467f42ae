package leafveil.models.families;

import java.util.List;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Window;

/**
 * VGG-11's eight convolutions, with average pools, which cost no ReLUs.
 *
 * @param channels of the first convolution; the original has 64
 * @param pools the convolutions, counted from 1, that a pool follows
 */
public record Vgg(int channels, List<Integer> pools) implements Architecture {
    private static final List<Integer> WIDTHS = List.of(1, 2, 4, 4, 8, 8, 8, 8);

    public Vgg {
        pools = List.copyOf(pools);
        ArchitectureSyntax.within("VGG's channels", channels, 1, 64);
        pools.forEach(pool -> ArchitectureSyntax.within("a pool's place", pool, 1, WIDTHS.size() - 1));
    }

    static Vgg parse(ArchitectureLines lines) {
        return new Vgg(lines.number("channels"), lines.numbers("pool-after"));
    }

    @Override
    public Family family() {
        return Family.VGG;
    }

    @Override
    public List<String> lines() {
        return List.of("channels " + channels, "pool-after " + ArchitectureSyntax.of(pools));
    }

    @Override
    public int addTo(FloatNetwork network) {
        int last = FloatNetwork.INPUT;
        for (int index = 0; index < WIDTHS.size(); index++) {
            if (pools.contains(index)) {
                last = network.add(new Layer.Pool(last, Window.square(2, 2)));
            }
            last = network.add(
                    new Layer.Relu(network.addNormalised(last, channels * WIDTHS.get(index), Window.square(3, 1))));
        }
        return last;
    }
}
